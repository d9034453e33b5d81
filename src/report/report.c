#include "report/format.h"

#include "base/utf8.h"

static const Format *const formats[] = {
    [REPORT_TEXT] = &format_text,   [REPORT_GCC] = &format_gcc,       [REPORT_JSON] = &format_json,
    [REPORT_SARIF] = &format_sarif, [REPORT_GITHUB] = &format_github,
};

bool report_format_from_name(const char *name, ReportFormat *format)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (text_equal_any_case(name, formats[i]->name)) {
            *format = (ReportFormat)i;
            return true;
        }
    }
    return false;
}

Reporter *reporter_create(ReportFormat format, FILE *stream, bool colour)
{
    Arena *arena = arena_create();
    Reporter *reporter = ARENA_NEW(arena, Reporter);
    *reporter = (Reporter){.format = formats[format], .stream = stream, .colour = colour, .arena = arena};
    return reporter;
}

static void begin_once(Reporter *reporter)
{
    if (!reporter->begun && reporter->format->begin)
        reporter->format->begin(reporter);
    reporter->begun = true;
}

void reporter_add(Reporter *reporter, const Findings *findings)
{
    begin_once(reporter);
    reporter->located = (Span){0};
    ARRAY_EACH(finding, findings) {
        reporter->scratch = arena_create();
        reporter->format->write(reporter, *finding);
        reporter->written++;
        arena_destroy(reporter->scratch);
    }
}

void reporter_finish(Reporter *reporter)
{
    begin_once(reporter);
    if (reporter->format->end)
        reporter->format->end(reporter);
    arena_destroy(reporter->arena);
}

/* Counting from a known place keeps many findings on one long line linear. */
static Position position_from(Span known, Position known_at, const Source *source, uint32_t offset)
{
    if (known.source != source || span_line_number(source_span(source, offset, offset)) != known_at.line)
        return source_position(source, offset);
    if (offset >= known.start)
        known_at.column += (uint32_t)utf8_count(source->text + known.start, offset - known.start);
    else
        known_at.column -= (uint32_t)utf8_count(source->text + offset, known.start - offset);
    return known_at;
}

Region reporter_locate(Reporter *reporter, Span span)
{
    Position start = position_from(reporter->located, reporter->located_at, span.source, span.start);
    reporter->located = span;
    reporter->located_at = start;
    return (Region){start, position_from(span, start, span.source, span.end)};
}

const char *reporter_full_message(Reporter *reporter, const Finding *finding, const char *separator)
{
    Buffer text = {.arena = reporter->scratch};
    buffer_add(&text, finding->message);
    if (finding->help)
        buffer_format(&text, "%shelp: %s", separator, finding->help);
    if (finding->citation)
        buffer_format(&text, "%ssource: %s", separator, finding->citation);
    return buffer_text(&text);
}
