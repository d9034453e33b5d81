#include "lsp/diagnostic.h"

#include "report/json_value.h"

static json_t *related_json(Arena *arena, const Document *document, const Finding *finding)
{
    json_t *places = json_array();
    ARRAY_EACH(related, &finding->related)
        json_array_append_new(places, json_pack("{s{ss so} so}", "location", "uri", document->uri, "range",
                                                lines_range(document->lines, related->span), "message",
                                                json_value_text(arena, related->label)));
    return places;
}

json_t *diagnostic_json(Arena *arena, const Document *document, const Finding *finding)
{
    static const int severities[] = {[SEVERITY_ERROR] = 1, [SEVERITY_WARNING] = 2, [SEVERITY_NOTE] = 3};
    Buffer message = {.arena = arena};
    buffer_add(&message, finding->message);
    if (finding->help)
        buffer_format(&message, "\nhelp: %s", finding->help);
    if (finding->citation)
        buffer_format(&message, "\nsource: %s", finding->citation);
    json_t *diagnostic =
        json_pack("{so si so ss so}", "range", lines_range(document->lines, finding->span), "severity",
                  severities[finding->severity], "code", json_value_text(arena, finding->rule), "source",
                  "gpulint", "message", json_value_text(arena, buffer_text(&message)));
    if (finding->related.count)
        json_object_set_new(diagnostic, "relatedInformation", related_json(arena, document, finding));
    return diagnostic;
}
