#include "shell/relocate.h"

#include <string.h>

static void *duplicate(const Relocation *to, const void *original, size_t size)
{
    return original && size ? memcpy(arena_alloc(to->arena, size), original, size) : NULL;
}

/* Gives a list, whose items are another's, items of its own. */
#define DETACH(to, array)                                                                                    \
    ((array)->capacity = (array)->count,                                                                     \
     (array)->items = duplicate((to), (array)->items, (array)->count * sizeof *(array)->items))

static const char *relocate_name(const Relocation *to, const char *name)
{
    return name ? text_copy(to->arena, name, strlen(name)) : NULL;
}

Span relocate_span(const Relocation *to, Span span)
{
    return span.source
               ? source_span(to->source, (size_t)(span.start + to->shift), (size_t)(span.end + to->shift))
               : span;
}

static const WordSyntax *relocate_word(const Relocation *to, const WordSyntax *original)
{
    WordSyntax *word = duplicate(to, original, sizeof *word);
    if (!word)
        return NULL;
    word->span = relocate_span(to, word->span);
    DETACH(to, &word->parts);
    ARRAY_EACH(part, &word->parts) {
        part->span = relocate_span(to, part->span);
        part->name = relocate_name(to, part->name);
        part->subscript = relocate_word(to, part->subscript);
        part->operand = relocate_word(to, part->operand);
        part->statement = relocate_statement(to, part->statement);
    }
    return word;
}

static void relocate_words(const Relocation *to, WordSyntaxes *words)
{
    DETACH(to, words);
    ARRAY_EACH(word, words)
        *word = relocate_word(to, *word);
}

Statement *relocate_statement(const Relocation *to, const Statement *statement)
{
    Statement *copy = duplicate(to, statement, sizeof *copy);
    if (!copy)
        return NULL;
    copy->span = relocate_span(to, copy->span);
    copy->name = relocate_name(to, copy->name);
    relocate_words(to, &copy->words);
    DETACH(to, &copy->assignments);
    ARRAY_EACH(assignment, &copy->assignments) {
        assignment->span = relocate_span(to, assignment->span);
        assignment->name_span = relocate_span(to, assignment->name_span);
        assignment->name = relocate_name(to, assignment->name);
        relocate_words(to, &assignment->values);
    }
    DETACH(to, &copy->redirects);
    ARRAY_EACH(redirect, &copy->redirects) {
        redirect->span = relocate_span(to, redirect->span);
        redirect->symbol = relocate_name(to, redirect->symbol);
        redirect->target = relocate_word(to, redirect->target);
    }
    DETACH(to, &copy->children);
    ARRAY_EACH(child, &copy->children)
        *child = relocate_statement(to, *child);
    return copy;
}
