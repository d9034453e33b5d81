/* `[ ]` and `[[ ]]`: which variables they guard, and their outcome where known values settle it. */
#include "body/reader.h"

static Fact fact_of(bool holds)
{
    return holds ? FACT_YES : FACT_NO;
}

/* A default that the submitter may override settles nothing. */
static bool is_settled(const Word *word)
{
    return word->known && !word->assumed;
}

static Fact compare(const Word *left, const char *relation, const Word *right, bool is_pattern)
{
    int64_t a = 0, b = 0;
    if (!is_settled(left) || !is_settled(right))
        return FACT_UNKNOWN;
    if (text_in(relation, "= == !=") && !is_pattern)
        return fact_of(text_equal(left->text, right->text) == (*relation == '='));
    if (!text_in(relation, "-eq -ne -lt -le -gt -ge") || !text_to_number(left->text, &a) ||
        !text_to_number(right->text, &b))
        return FACT_UNKNOWN;
    return fact_of(text_in(relation, a == b ? "-eq -le -ge" : a < b ? "-ne -lt -le" : "-ne -gt -ge"));
}

Fact run_test(Reader *reader, const Statement *statement)
{
    Words words = {0};
    size_t first_read = reader->body->reads.count;
    ARRAY_EACH(syntax, &statement->words) {
        const Word *word = expand_word(reader, *syntax);
        if (words.count && word_is(words.items[words.count - 1], "-v") && word->known)
            read_variable(reader, word->text, word->span, NULL);
        ARRAY_PUSH(reader->arena, &words, word);
    }
    for (size_t i = first_read; i < reader->body->reads.count; i++)
        mark_tested(reader, (VariableRead *)reader->body->reads.items[i]);

    if (words.count == 3)
        return compare(words.items[0], words.items[1]->text, words.items[2],
                       statement->words.items[2]->has_pattern);
    if (words.count == 2 && word_is(words.items[0], "-n -z") && is_settled(words.items[1]) &&
        *words.items[1]->text)
        return fact_of(word_is(words.items[0], "-n"));
    return FACT_UNKNOWN;
}
