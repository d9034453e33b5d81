#include "base/suggest.h"

#include <string.h>

enum { LONGEST_WORD = 64 };

static int folded(char c)
{
    return c == '_' ? '-' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool alike(char a, char b)
{
    return folded(a) == folded(b);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t suggest_distance(const char *a, const char *b)
{
    size_t a_length = strlen(a), b_length = strlen(b);
    if (a_length > LONGEST_WORD || b_length > LONGEST_WORD)
        return SIZE_MAX;

    size_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

/* Whether that many edits make one of the other. For so few, trying each is quicker than the table. */
static bool is_within(const char *a, const char *b, size_t edits)
{
    for (; *a && alike(*a, *b); a++)
        b++;
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= edits;
    return edits && (is_within(a + 1, b + 1, edits - 1) || is_within(a + 1, b, edits - 1) ||
                     is_within(a, b + 1, edits - 1) ||
                     (alike(a[0], b[1]) && alike(a[1], b[0]) && is_within(a + 2, b + 2, edits - 1)));
}

void suggest_offer(Suggester *suggester, const char *candidate)
{
    size_t length = strlen(suggester->word), candidate_length = strlen(candidate);
    size_t allowed = length < 3 ? 0 : length < 7 ? 1 : 2;
    if (length > candidate_length + allowed || candidate_length > length + allowed ||
        !is_within(suggester->word, candidate, allowed))
        return;
    size_t distance = suggest_distance(suggester->word, candidate);
    if (distance > allowed || text_equal(candidate, suggester->best))
        return;
    if (!suggester->best || distance < suggester->distance)
        *suggester = (Suggester){.word = suggester->word, .best = candidate, .distance = distance};
    else if (distance == suggester->distance)
        suggester->tied = true;
}

const char *suggest_result(const Suggester *suggester)
{
    return suggester->tied ? NULL : suggester->best;
}

const char *suggest_from(const char *word, const Strings *candidates)
{
    Suggester suggester = {.word = word};
    ARRAY_EACH(candidate, candidates)
        suggest_offer(&suggester, *candidate);
    return suggest_result(&suggester);
}
