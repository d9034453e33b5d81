#include "job/constraint.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Constraint *constraint;
    ConstraintJoin join;
    bool after_name; /* no operator has followed the last feature yet */
    bool in_parentheses, group_started, in_brackets, had_brackets;
} Parser;

static void add_feature(Parser *parser, const char *name)
{
    Constraint *constraint = parser->constraint;
    if (!parser->in_parentheses || !parser->group_started)
        ARRAY_PUSH(parser->arena, &constraint->terms,
                   (ConstraintTerm){.join = parser->join, .bracketed = parser->in_brackets});
    ConstraintTerm *term = &constraint->terms.items[constraint->terms.count - 1];
    ARRAY_PUSH(parser->arena, &term->features,
               (ConstraintFeature){name, term->features.count ? parser->join : JOIN_AND});
    ARRAY_PUSH(parser->arena, &constraint->names, name);
    parser->after_name = parser->group_started = true;
}

static const char *read_count(Parser *parser, const char **cursor)
{
    int64_t nodes = 0;
    *cursor += **cursor == '+';
    if (!parser->after_name || !text_scan_number(cursor, &nodes) || nodes == 0)
        return "`*` must stand between a feature and a number of nodes";
    if (parser->in_parentheses)
        return "a count cannot stand inside parentheses";
    parser->constraint->terms.items[parser->constraint->terms.count - 1].nodes = nodes;
    return NULL;
}

static const char *read_bracket(Parser *parser, char bracket)
{
    bool *open = strchr("()", bracket) ? &parser->in_parentheses : &parser->in_brackets;
    if (strchr(")]", bracket)) {
        if (!*open)
            return "a bracket is closed that was not opened";
        *open = false;
        return parser->after_name ? NULL : "a feature is missing before the closing bracket";
    }
    if (parser->after_name)
        return "an operator is missing before the opening bracket";
    if (*open)
        return "brackets cannot be nested";
    if (bracket == '[' && parser->had_brackets)
        return "only one group may be in square brackets";
    if (bracket == '[')
        parser->had_brackets = true;
    else
        parser->group_started = false;
    *open = true;
    return NULL;
}

static const char *read_token(Parser *parser, const char **cursor)
{
    size_t length = strcspn(*cursor, "&,|*()[]");
    if (length) {
        /* Slurm drops a name that follows a count or a closing bracket. */
        if (!parser->after_name)
            add_feature(parser, text_copy(parser->arena, *cursor, length));
        *cursor += length;
        return NULL;
    }
    char symbol = *(*cursor)++;
    if (symbol == '*')
        return read_count(parser, cursor);
    if (strchr("()[]", symbol))
        return read_bracket(parser, symbol);
    if (!parser->after_name)
        return "an operator has no feature before it";
    parser->after_name = false;
    parser->join = symbol == '|' ? JOIN_OR : JOIN_AND;
    return NULL;
}

const char *constraint_parse(Arena *arena, const char *text, Constraint *constraint)
{
    *constraint = (Constraint){0};
    Parser parser = {.arena = arena, .constraint = constraint};
    while (*text) {
        const char *fault = read_token(&parser, &text);
        if (fault)
            return fault;
    }
    if (parser.in_parentheses || parser.in_brackets)
        return "a bracket is not closed";
    ARRAY_EACH(name, &constraint->names)
        if (strpbrk(*name, " \t"))
            return "a blank becomes part of a feature's name";
    return NULL;
}

static bool combine(bool left, ConstraintJoin join, bool right)
{
    return join == JOIN_AND ? left && right : left || right;
}

bool constraint_term_holds(const ConstraintTerm *term, const Strings *features)
{
    bool holds = true;
    ARRAY_EACH(feature, &term->features)
        holds = combine(holds, feature->join, strings_contain(features, feature->name));
    return holds;
}

bool constraint_allows(const Constraint *constraint, const Strings *features)
{
    bool allowed = true;
    for (size_t i = 0; i < constraint->terms.count;) {
        const ConstraintTerm *first = &constraint->terms.items[i];
        bool holds = false;
        do {
            const ConstraintTerm *term = &constraint->terms.items[i++];
            holds = holds || term->nodes || constraint_term_holds(term, features);
        } while (first->bracketed && i < constraint->terms.count && constraint->terms.items[i].bracketed);
        allowed = combine(allowed, first->join, holds);
    }
    return allowed;
}
