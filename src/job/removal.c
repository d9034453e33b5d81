#include "job/removal.h"

#include <string.h>

#define BLANKS " \t"

void lines_remove(Finding *finding, Span span)
{
    if (!span.source) {
        finding->fix = NULL;
        return;
    }
    uint32_t end = source_next_line(span.source, span.end > span.start ? span.end - 1 : span.end);
    finding_edit(finding, source_span(span.source, source_line(span.source, span.start).start, end), "");
}

static uint32_t before_blanks(const char *text, uint32_t offset)
{
    while (offset > 0 && (text[offset - 1] == ' ' || text[offset - 1] == '\t'))
        offset--;
    return offset;
}

/* What must go with an item of `-l`, `-W` or a chunk: one separator, or else the option that leads it. */
static Span with_list_context(const Option *option)
{
    Span span = option->span;
    const char *text = span.source->text;
    char separator = option->scope == SCOPE_CHUNK ? ':' : ',';
    if (span.start > 0 && text[span.start - 1] == separator)
        return source_span(span.source, span.start - 1, span.end);
    if (text[span.end] == separator)
        return source_span(span.source, span.start, span.end + 1);
    if (span.start > 0 && strchr("'\"", text[span.start - 1]) && text[span.end] == text[span.start - 1])
        span = source_span(span.source, span.start - 1, span.end + 1);
    if (text[span.start] == '-')
        return span;
    uint32_t lead = before_blanks(text, span.start);
    bool led = option->scope != SCOPE_CHUNK && lead >= 2 && text[lead - 2] == '-';
    return led ? source_span(span.source, lead - 2, span.end) : (Span){0};
}

static bool is_alone_on(Span line, Span span)
{
    const char *text = line.source->text;
    const char *prefix = text + line.start + strspn(text + line.start, BLANKS);
    const char *first = prefix + 1 + strspn(prefix + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const char *rest = text + span.end + strspn(text + span.end, BLANKS);
    return first + strspn(first, BLANKS) == text + span.start && (rest >= text + line.end || *rest == '#');
}

void option_remove(Finding *finding, const Option *option)
{
    Span span = option->span;
    if (span.source && option->scope != SCOPE_OPTION)
        span = with_list_context(option);
    if (!span.source || option->origin == ORIGIN_ENVIRONMENT) {
        finding->fix = NULL;
        return;
    }
    const char *text = span.source->text;
    if (text[span.start] != '-' && option->scope == SCOPE_OPTION)
        finding->fix = NULL; /* one letter of a cluster such as `-Ht5` */
    else if (span_contains(option->directive, span) && is_alone_on(option->directive, span))
        lines_remove(finding, option->directive);
    else if (text[span.start] == '-')
        finding_edit(finding, source_span(span.source, before_blanks(text, span.start), span.end), "");
    else
        finding_edit(finding, span, "");
}
