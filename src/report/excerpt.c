#include "report/excerpt.h"

#include "report/escape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH_LIMIT = 140,   /* cells of source in one row */
    LEAD_LIMIT = 100,    /* bytes before an underline, beyond which the row's start is clipped */
    LEAD_KEPT = 40,      /* and how many are kept then */
    SPAN_LINE_LIMIT = 4, /* of a longer span, the first lines and the last are shown */
    TAB_WIDTH = 4,
};

#define CLIPPED "..."

/* The part of a span that lies on one line. */
typedef struct {
    Span line, span;
    uint32_t number;
    const char *label; /* or NULL */
    bool primary;
    size_t order; /* the finding's own file comes first */
} Underline;

typedef ARRAY(Underline) Underlines;

/* A line as it is shown, and where one underline falls in it. */
typedef struct {
    const char *text;
    size_t indent, width;
} Row;

static Span numbered_line(const Source *file, uint32_t number)
{
    uint32_t start = file->line_starts.items[number - 1], end = file->length;
    if (number < file->line_starts.count) {
        end = file->line_starts.items[number] - 1;
        if (end > start && file->text[end - 1] == '\r')
            end--;
    }
    return source_span(file, start, end);
}

static uint32_t last_line_number(Span span)
{
    uint32_t last = span.end > span.start ? span.end - 1 : span.end;
    return span_line_number(source_span(span.source, last, last));
}

static void add_underlines(Arena *arena, Underlines *underlines, Span span, const char *label)
{
    bool primary = underlines->count == 0;
    uint32_t first = span_line_number(span), last = last_line_number(span);
    for (uint32_t number = first; number <= last; number++) {
        if (number - first == SPAN_LINE_LIMIT - 1)
            number = last;
        Span line = numbered_line(span.source, number), part = line;
        if (number == first)
            part.start = span.start;
        else
            part.start += (uint32_t)strspn(line.source->text + line.start, " \t");
        if (number == last)
            part.end = span.end;
        if (part.end > part.start && span.source->text[part.end - 1] == '\n')
            part.end = line.end > part.start ? line.end : part.end - 1;
        if (part.end > line.end) /* a carriage return is shown only where it is at fault */
            line.end = part.end;
        bool elsewhere = !primary && span.source != underlines->items[0].span.source;
        ARRAY_PUSH(arena, underlines,
                   (Underline){line, part, number, number == last ? label : NULL, primary,
                               elsewhere ? underlines->count : 0});
    }
}

static int compare_underlines(const void *left, const void *right)
{
    const Underline *a = left, *b = right;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    if (a->primary != b->primary)
        return a->primary ? -1 : 1;
    return strcmp(a->label ? a->label : "", b->label ? b->label : "");
}

static uint32_t first_shown(const Underline *underline)
{
    Span line = underline->line, span = underline->span;
    if (line.end - line.start <= WIDTH_LIMIT || span.start - line.start <= LEAD_LIMIT)
        return line.start;
    uint32_t offset = span.start - LEAD_KEPT;
    while (offset < span.start && (line.source->text[offset] & 0xC0) == 0x80)
        offset++;
    return offset;
}

static Row lay_out(Arena *arena, const Underline *underline)
{
    Span line = underline->line, span = underline->span;
    uint32_t offset = first_shown(underline);
    Buffer text = {.arena = arena};
    buffer_add(&text, offset > line.start ? CLIPPED : "");
    Row row = {.indent = text.length};
    size_t cells = text.length;
    for (size_t glyphs = 0; offset < line.end; glyphs++) {
        /* Combining marks take no cell, so they are counted too. */
        if (offset > span.start && (cells >= WIDTH_LIMIT || glyphs >= 2 * (size_t)WIDTH_LIMIT)) {
            buffer_add(&text, CLIPPED);
            break;
        }
        Glyph glyph = escape_glyph(line.source->text + offset, line.end - offset);
        if (line.source->text[offset] == '\t') {
            glyph.width = TAB_WIDTH - cells % TAB_WIDTH;
            snprintf(glyph.text, sizeof glyph.text, "%*s", (int)glyph.width, "");
        }
        buffer_add(&text, glyph.text);
        cells += glyph.width;
        if (offset + glyph.size <= span.start)
            row.indent = cells;
        else if (offset < span.end)
            row.width += glyph.width;
        offset += (uint32_t)glyph.size;
    }
    row.text = buffer_text(&text);
    return row;
}

int excerpt_margin(const Finding *finding)
{
    uint32_t highest = last_line_number(finding->span);
    ARRAY_EACH(related, &finding->related)
        if (last_line_number(related->span) > highest)
            highest = last_line_number(related->span);
    return snprintf(NULL, 0, "%u", highest);
}

typedef struct {
    Buffer *out;
    const Palette *palette;
    int margin;
} Canvas;

static void draw_source(const Canvas *canvas, uint32_t number, const char *text)
{
    buffer_format(canvas->out, "%s%*u |%s%s%s\n", canvas->palette->frame, canvas->margin, number,
                  canvas->palette->reset, *text ? " " : "", text);
}

/* What stands between the rows of two underlines. */
static void draw_gap(const Canvas *canvas, const Underline *above, const Underline *below)
{
    const Palette *palette = canvas->palette;
    Arena *arena = canvas->out->arena;
    const Source *file = below->span.source;
    if (file != above->span.source) {
        buffer_format(canvas->out, "%s%*s:::%s %s:%u\n", palette->frame, canvas->margin, "", palette->reset,
                      escape_for_terminal(arena, file->name), below->number);
    } else if (below->number == above->number + 2) {
        Span line = numbered_line(file, above->number + 1);
        Underline none = {.line = line, .span = source_span(file, line.start, line.start)};
        draw_source(canvas, above->number + 1, lay_out(arena, &none).text);
    } else if (below->number > above->number + 2) {
        buffer_format(canvas->out, "%s" CLIPPED "%s\n", palette->frame, palette->reset);
    }
}

static void draw_underline(const Canvas *canvas, const Underline *underline, Row row, const char *colour)
{
    const Palette *palette = canvas->palette;
    Buffer *out = canvas->out;
    buffer_format(out, "%s%*s |%s %*s%s", palette->frame, canvas->margin, "", palette->reset, (int)row.indent,
                  "", colour);
    for (size_t i = 0; i < row.width || i == 0; i++)
        buffer_add_char(out, underline->primary ? '^' : '-');
    if (underline->label)
        buffer_format(out, " %s", escape_for_terminal(out->arena, underline->label));
    buffer_format(out, "%s\n", palette->reset);
}

void excerpt_draw(Buffer *out, const Finding *finding, const Palette *palette)
{
    Underlines underlines = {0};
    add_underlines(out->arena, &underlines, finding->span, NULL);
    ARRAY_EACH(related, &finding->related)
        add_underlines(out->arena, &underlines, related->span, related->label);
    if (!underlines.items)
        return;
    qsort(underlines.items, underlines.count, sizeof *underlines.items, compare_underlines);

    Canvas canvas = {out, palette, excerpt_margin(finding)};
    const Underline *above = NULL;
    const char *drawn = NULL;
    ARRAY_EACH(underline, &underlines) {
        Row row = lay_out(out->arena, underline);
        if (above)
            draw_gap(&canvas, above, underline);
        bool same_line =
            above && above->span.source == underline->span.source && above->number == underline->number;
        if (!same_line || !text_equal(drawn, row.text))
            draw_source(&canvas, underline->number, row.text);
        draw_underline(&canvas, underline, row,
                       underline->primary ? palette->severity[finding->severity] : palette->frame);
        above = underline;
        drawn = row.text;
    }
}
