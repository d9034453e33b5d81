/* gpulint's own JSON: one object, written a finding at a time. */
#include "report/format.h"
#include "report/json_value.h"

static json_t *region_json(Reporter *reporter, Span span)
{
    Region region = reporter_locate(reporter, span);
    return json_pack("{si si si si}", "line", region.start.line, "column", region.start.column, "end_line",
                     region.end.line, "end_column", region.end.column);
}

static json_t *place_json(Reporter *reporter, Span span)
{
    json_t *place = json_pack("{so}", "file", json_value_text(reporter->scratch, span.source->name));
    json_object_update_new(place, region_json(reporter, span));
    return place;
}

static json_t *fix_json(Reporter *reporter, const Fix *fix)
{
    if (!fix)
        return json_null();
    json_t *edits = json_array();
    ARRAY_EACH(edit, &fix->edits) {
        json_t *item = region_json(reporter, edit->span);
        json_object_set_new(item, "text", json_value_text(reporter->scratch, edit->text));
        json_array_append_new(edits, item);
    }
    return json_pack("{so sb so}", "title", json_value_text(reporter->scratch, fix->title), "safe",
                     fix->safety == FIX_SAFE, "edits", edits);
}

static json_t *related_json(Reporter *reporter, const Finding *finding)
{
    json_t *places = json_array();
    ARRAY_EACH(related, &finding->related) {
        json_t *place = place_json(reporter, related->span);
        json_object_set_new(place, "message", json_value_text(reporter->scratch, related->label));
        json_array_append_new(places, place);
    }
    return places;
}

static void write_finding(Reporter *reporter, const Finding *finding)
{
    Arena *arena = reporter->scratch;
    json_t *item = place_json(reporter, finding->span);
    json_object_set_new(item, "severity", json_string(severity_name(finding->severity)));
    json_object_set_new(item, "rule", json_value_text(arena, finding->rule));
    json_object_set_new(item, "message", json_value_text(arena, finding->message));
    json_object_set_new(item, "help", json_value_text(arena, finding->help));
    json_object_set_new(item, "fix", fix_json(reporter, finding->fix));
    json_object_set_new(item, "citation", json_value_text(arena, finding->citation));
    json_object_set_new(item, "related", related_json(reporter, finding));
    json_value_write_item(reporter->stream, item, reporter->written);
}

static void begin(Reporter *reporter)
{
    fputs("{\"findings\": [", reporter->stream);
}

static void end(Reporter *reporter)
{
    fputs("]}\n", reporter->stream);
}

const Format format_json = {.name = "json", .begin = begin, .write = write_finding, .end = end};
