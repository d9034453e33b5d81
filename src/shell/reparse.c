/* After an edit, only the statements around it are parsed, and the rest are copied. The window takes in an
 * unchanged statement on each side: if those come out as they were, the edit has not reached beyond them. On
 * any doubt, and wherever the parser had to guess, the whole script is parsed. */
#include "shell/relocate.h"
#include "shell/tree.h"

/* A line that starts with a statement of the top level. Nothing above it reaches across. */
typedef struct {
    uint32_t offset;
    size_t index; /* of that statement */
} Seam;

typedef ARRAY(Seam) Seams;

/* In the earlier text. `margin` starts the unchanged statements at its end, unless it runs to the file's. */
typedef struct {
    Seam start, margin, end;
} Window;

static bool is_sound(const Script *script)
{
    return script->root && !script->has_error && !script->surface.unreadable.count;
}

static Seams find_seams(Arena *arena, const Script *script)
{
    Seams seams = {0};
    const char *text = script->source->text;
    uint32_t reached = 0;
    for (size_t i = 0; i < script->root->children.count; i++) {
        Span span = script->root->children.items[i]->span;
        uint32_t at = span.start;
        while (at && (text[at - 1] == ' ' || text[at - 1] == '\t'))
            at--;
        if (at >= 2 && at >= reached && text[at - 1] == '\n' && text[at - 2] != '\\' &&
            !spans_find(&script->surface.quoted_text, at))
            ARRAY_PUSH(arena, &seams, (Seam){at, i});
        reached = span.end > reached ? span.end : reached;
    }
    return seams;
}

static Window choose_window(Arena *arena, const Script *earlier, const Source *after)
{
    const Source *before = earlier->source;
    uint32_t shorter = before->length < after->length ? before->length : after->length, head = 0, tail = 0;
    while (head < shorter && before->text[head] == after->text[head])
        head++;
    while (head + tail < shorter &&
           before->text[before->length - tail - 1] == after->text[after->length - tail - 1])
        tail++;
    Seam file_end = {before->length, earlier->root->children.count};
    Window window = {.margin = file_end, .end = file_end};
    Seams seams = find_seams(arena, earlier);
    for (size_t i = 1; i < seams.count && window.end.index == file_end.index; i++) {
        if (seams.items[i].offset <= head)
            window.start = seams.items[i - 1];
        if (seams.items[i - 1].offset > before->length - tail) {
            window.margin = seams.items[i - 1];
            window.end = seams.items[i];
        }
    }
    return window;
}

static bool is_same_statement(const Statement *before, const Statement *after, int64_t shift)
{
    return before->kind == after->kind && before->span.start + shift == after->span.start &&
           before->span.end + shift == after->span.end;
}

/* `growth` is how much longer the text has become. */
static bool margins_hold(const Script *earlier, Window window, const Script *middle, int64_t growth)
{
    Statement *const *before = earlier->root->children.items, *const *after = middle->root->children.items;
    size_t count = middle->root->children.count, margin = window.end.index - window.margin.index;
    int64_t shift = -(int64_t)window.start.offset;
    if (count < margin ||
        (shift && !(count && is_same_statement(before[window.start.index], after[0], shift))))
        return false;
    for (size_t i = 1; i <= margin; i++)
        if (!is_same_statement(before[window.end.index - i], after[count - i], shift + growth))
            return false;
    return true;
}

static bool starts_within(Span span, uint32_t start, uint32_t end)
{
    return start <= span.start && span.start < end;
}

/* Appends the part of `from` between two seams. */
static void append(Script *script, Statement *root, const Relocation *to, const Script *from, Seam start,
                   Seam end)
{
    Arena *arena = to->arena;
    for (size_t i = start.index; i < end.index; i++)
        ARRAY_PUSH(arena, &root->children, relocate_statement(to, from->root->children.items[i]));
    ARRAY_EACH(span, &from->surface.comments)
        if (starts_within(*span, start.offset, end.offset))
            ARRAY_PUSH(arena, &script->surface.comments, relocate_span(to, *span));
    ARRAY_EACH(span, &from->surface.quoted_text)
        if (starts_within(*span, start.offset, end.offset))
            ARRAY_PUSH(arena, &script->surface.quoted_text, relocate_span(to, *span));
    ARRAY_EACH(bashism, &from->surface.bashisms)
        if (starts_within(bashism->span, start.offset, end.offset))
            ARRAY_PUSH(arena, &script->surface.bashisms,
                       (Bashism){text_format(arena, "%s", bashism->what), relocate_span(to, bashism->span)});
}

/* NULL if the whole must be parsed. */
static const Script *reparse(Arena *arena, const Source *source, const Script *earlier)
{
    Window window = choose_window(arena, earlier, source);
    int64_t growth = (int64_t)source->length - earlier->source->length;
    uint32_t length = (uint32_t)(window.end.offset + growth - window.start.offset);
    if (length > source->length / 2)
        return NULL;
    const Script *middle =
        shell_parse(arena, source_create(arena, source->name, source->text + window.start.offset, length));
    if (!is_sound(middle) || !margins_hold(earlier, window, middle, growth))
        return NULL;

    Script *script = ARENA_NEW(arena, Script);
    Statement *root = ARENA_NEW(arena, Statement);
    *root = (Statement){STATEMENT_SEQUENCE, .span = source_span(source, 0, source->length)};
    *script = (Script){SCRIPT_PARSED, root, .source = source};
    append(script, root, &(Relocation){arena, source, 0}, earlier, (Seam){0}, window.start);
    append(script, root, &(Relocation){arena, source, window.start.offset}, middle, (Seam){0},
           (Seam){UINT32_MAX, middle->root->children.count});
    if (window.end.offset < earlier->source->length)
        append(script, root, &(Relocation){arena, source, growth}, earlier, window.end,
               (Seam){UINT32_MAX, earlier->root->children.count});
    surface_find_continuations(arena, source, &script->surface);
    return script;
}

const Script *shell_parse_again(Arena *arena, const Source *source, const Script *earlier)
{
    if (earlier && earlier->source == source)
        return earlier;
    const Script *script = earlier && is_sound(earlier) && source->length <= SHELL_SIZE_LIMIT
                               ? reparse(arena, source, earlier)
                               : NULL;
    return script ? script : shell_parse(arena, source);
}
