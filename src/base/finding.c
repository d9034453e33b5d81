#include "base/finding.h"

#include "base/value.h"

#include <string.h>

static const char *const severity_names[] = {
    [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};

const char *severity_name(Severity severity)
{
    return severity_names[severity];
}

bool severity_from_name(const char *name, Severity *severity)
{
    for (size_t i = 0; i < COUNT_OF(severity_names); i++) {
        if (text_equal_any_case(name, severity_names[i])) {
            *severity = (Severity)i;
            return true;
        }
    }
    return false;
}

Finding *finding_add(Arena *arena, Findings *findings, const char *rule, Severity severity, Span span,
                     const char *format, ...)
{
    Finding *finding = ARENA_NEW(arena, Finding);
    *finding = (Finding){.arena = arena, .rule = rule, .severity = severity, .span = span_in_file(span)};
    va_list arguments;
    va_start(arguments, format);
    char *message = text_vformat(arena, format, arguments);
    /* The mark has as many bytes as the dots that stand for it. */
    for (char *mark = message; (mark = strstr(mark, UNKNOWN_MARK));)
        memset(mark, '.', strlen(UNKNOWN_MARK));
    finding->message = message;
    va_end(arguments);
    ARRAY_PUSH(arena, findings, finding);
    return finding;
}

void finding_help(Finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    finding->help = text_vformat(finding->arena, format, arguments);
    va_end(arguments);
}

void finding_relate(Finding *finding, Span span, const char *format, ...)
{
    if (!span.source)
        return;
    va_list arguments;
    va_start(arguments, format);
    Related related = {span_in_file(span), text_vformat(finding->arena, format, arguments)};
    va_end(arguments);
    ARRAY_PUSH(finding->arena, &finding->related, related);
}

void finding_fix(Finding *finding, FixSafety safety, const char *title_format, ...)
{
    finding->fix = ARENA_NEW(finding->arena, Fix);
    finding->fix->safety = safety;
    va_list arguments;
    va_start(arguments, title_format);
    finding->fix->title = text_vformat(finding->arena, title_format, arguments);
    va_end(arguments);
}

/* NULL if the text cannot be written in this source. */
static const char *as_written_in(Arena *arena, const Source *source, const char *text)
{
    if (source->special && strpbrk(text, source->special))
        return NULL;
    if (!strchr(text, '\n'))
        return text;
    Strings lines = text_split(arena, text, '\n');
    return source->line_break ? strings_join(arena, &lines, source->line_break) : NULL;
}

void finding_edit(Finding *finding, Span span, const char *text)
{
    if (!finding->fix)
        return;
    bool possible = span.source;
    while (possible) {
        text = as_written_in(finding->arena, span.source, text);
        possible = text;
        if (!possible || !span.source->parent)
            break;
        span = span_in_parent(span, &possible);
    }
    if (possible)
        ARRAY_PUSH(finding->arena, &finding->fix->edits, (Edit){span, text});
    else
        finding->fix = NULL;
}

void finding_replace(Finding *finding, FixSafety safety, Span span, const char *text)
{
    finding_fix(finding, safety, "use `%s`", text);
    finding_edit(finding, span, text);
}

size_t findings_of_rule(const Findings *findings, const char *rule)
{
    size_t count = 0;
    ARRAY_EACH(finding, findings)
        count += text_equal((*finding)->rule, rule);
    return count;
}
