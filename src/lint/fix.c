/* Each round takes the fixes that keep clear of each other, in the order of their findings. The rest wait
 * for the next round, which lints the new text afresh. */
#include "lint/fix.h"

#include <stdlib.h>

enum { ROUND_LIMIT = 32 };

typedef struct {
    const Edit *edit;
    const char *rule;
    size_t order;
} TakenEdit;

/* What the fixes taken so far do at one offset. */
typedef struct {
    bool replaced;
    uint32_t insertion; /* 1 + the index of the last edit that inserts here, or 0 */
} Claim;

typedef struct {
    Arena *scratch;
    const Source *source;
    Claim *claims;
    ARRAY(TakenEdit) taken;
} Round;

static bool insertion_is_clear(const Round *round, const Edit *edit, const char *rule)
{
    const Claim *claim = &round->claims[edit->span.start];
    if (!claim->insertion)
        return !claim->replaced && !(edit->span.start > 0 && claim[-1].replaced);
    /* One rule may add many lines at one place, so that moving N directives does not take N rounds. */
    const TakenEdit *earlier = &round->taken.items[claim->insertion - 1];
    return text_equal(earlier->rule, rule) && !text_equal(earlier->edit->text, edit->text);
}

static bool edit_is_clear(const Round *round, const Edit *edit, const char *rule)
{
    Span span = edit->span;
    if (span.source != round->source)
        return false;
    if (span.start == span.end)
        return insertion_is_clear(round, edit, rule);
    for (uint32_t offset = span.start; offset < span.end; offset++)
        if (round->claims[offset].replaced || round->claims[offset].insertion)
            return false;
    return !round->claims[span.end].insertion;
}

static bool take_fix(Round *round, const Finding *finding)
{
    if (!round->claims)
        round->claims = arena_alloc(round->scratch, (round->source->length + 1UL) * sizeof *round->claims);
    ARRAY_EACH(edit, &finding->fix->edits)
        if (!edit_is_clear(round, edit, finding->rule))
            return false;
    ARRAY_EACH(edit, &finding->fix->edits) {
        ARRAY_PUSH(round->scratch, &round->taken, (TakenEdit){edit, finding->rule, round->taken.count});
        if (edit->span.start == edit->span.end)
            round->claims[edit->span.start].insertion = (uint32_t)round->taken.count;
        for (uint32_t offset = edit->span.start; offset < edit->span.end; offset++)
            round->claims[offset].replaced = true;
    }
    return finding->fix->edits.count > 0;
}

static int compare_edits(const void *left, const void *right)
{
    const TakenEdit *a = left, *b = right;
    if (a->edit->span.start != b->edit->span.start)
        return a->edit->span.start < b->edit->span.start ? -1 : 1;
    if (a->edit->span.end != b->edit->span.end)
        return a->edit->span.end < b->edit->span.end ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static const Source *apply_edits(Arena *arena, Round *round)
{
    const Source *source = round->source;
    qsort(round->taken.items, round->taken.count, sizeof *round->taken.items, compare_edits);
    Buffer text = {.arena = round->scratch};
    uint32_t copied = 0;
    ARRAY_EACH(taken, &round->taken) {
        Span span = taken->edit->span;
        if (span.start > copied)
            buffer_add_bytes(&text, source->text + copied, span.start - copied);
        buffer_add(&text, taken->edit->text);
        copied = span.end > copied ? span.end : copied;
    }
    buffer_add_bytes(&text, source->text + copied, source->length - copied);
    return source_create(arena, source->name, buffer_text(&text), text.length);
}

/* Returns whether the text changed. */
static bool fix_once(Arena *arena, FixResult *result, FixSafety least)
{
    Round round = {.scratch = arena_create(), .source = result->fixed};
    ARRAY_EACH(finding, &result->remaining.findings)
        if ((*finding)->fix && (*finding)->fix->safety >= least && take_fix(&round, *finding))
            result->applied++;
    if (round.taken.count)
        result->fixed = apply_edits(arena, &round);
    arena_destroy(round.scratch);
    return result->fixed != round.source;
}

FixResult lint_fix(Arena *arena, const Source *source, const LintSettings *settings, FixSafety least)
{
    const FixResult untouched = {.fixed = source, .remaining = lint_source(arena, source, settings)};
    FixResult result = untouched;
    for (int round = 0; round < ROUND_LIMIT; round++) {
        if (!fix_once(arena, &result, least))
            return result;
        result.remaining = lint_source(arena, result.fixed, settings);
    }
    return untouched;
}
