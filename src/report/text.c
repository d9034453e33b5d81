/* The format for people: the message, the source with the fault underlined, and what to do about it. */
#include "report/escape.h"
#include "report/excerpt.h"
#include "report/format.h"

static const Palette plain = {"", "", "", "", {"", "", ""}};

static const Palette coloured = {
    .strong = "\033[1m",
    .frame = "\033[1;34m",
    .help = "\033[1;36m",
    .reset = "\033[0m",
    .severity =
        {[SEVERITY_NOTE] = "\033[1;32m", [SEVERITY_WARNING] = "\033[1;33m", [SEVERITY_ERROR] = "\033[1;31m"},
};

static void add_remark(Buffer *out, const Palette *palette, int margin, const char *kind, const char *text)
{
    if (text)
        buffer_format(out, "%s%*s =%s %s%s:%s %s\n", palette->frame, margin, "", palette->reset,
                      palette->help, kind, palette->reset, escape_for_terminal(out->arena, text));
}

static const char *fix_hint(Arena *arena, const Fix *fix)
{
    if (!fix)
        return NULL;
    return text_format(arena, "%s (%s)", fix->title,
                       fix->safety == FIX_SAFE ? "--fix" : "--fix --unsafe-fixes");
}

static void write_finding(Reporter *reporter, const Finding *finding)
{
    Arena *arena = reporter->scratch;
    const Palette *palette = reporter->colour ? &coloured : &plain;
    Position start = reporter_locate(reporter, finding->span).start;
    int margin = excerpt_margin(finding);

    Buffer out = {.arena = arena};
    buffer_format(&out, "%s%s[%s]%s%s: %s%s\n", palette->severity[finding->severity],
                  severity_name(finding->severity), escape_for_terminal(arena, finding->rule), palette->reset,
                  palette->strong, escape_for_terminal(arena, finding->message), palette->reset);
    buffer_format(&out, "%s%*s-->%s %s:%u:%u\n", palette->frame, margin, "", palette->reset,
                  escape_for_terminal(arena, finding->span.source->name), start.line, start.column);
    if (!finding->confidential) {
        buffer_format(&out, "%s%*s |%s\n", palette->frame, margin, "", palette->reset);
        excerpt_draw(&out, finding, palette);
    }
    add_remark(&out, palette, margin, "help", finding->help);
    add_remark(&out, palette, margin, "fix", fix_hint(arena, finding->fix));
    add_remark(&out, palette, margin, "source", finding->citation);
    fprintf(reporter->stream, "%s\n", buffer_text(&out));
}

const Format format_text = {.name = "text", .write = write_finding};
