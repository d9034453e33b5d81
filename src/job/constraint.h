/* Slurm's expressions over node features: `a&b`, `a|b`, `(a|b)&c`, `[a|b]`, `a*2`, `[a*1&(b&c)*2]`.
 * Slurm knows no precedence: outside parentheses it works from left to right. */
#pragma once

#include "base/text.h"

typedef enum { JOIN_AND, JOIN_OR } ConstraintJoin;

typedef struct {
    const char *name;
    ConstraintJoin join; /* to the feature before it in its term */
} ConstraintFeature;

/* One feature, or several in parentheses. */
typedef struct {
    ARRAY(ConstraintFeature) features;
    ConstraintJoin join; /* to the term before it */
    int64_t nodes;       /* `*N`: only that many nodes need it; 0 for every node */
    bool bracketed; /* in `[a|b]` all nodes share one of the terms; in `[a*1&b*2]` each term has its own */
} ConstraintTerm;

typedef struct {
    ARRAY(ConstraintTerm) terms;
    Strings names; /* every feature, in the order written */
} Constraint;

/* NULL, or why Slurm refuses the text. An empty text has no terms. */
const char *constraint_parse(Arena *arena, const char *text, Constraint *constraint);
bool constraint_term_holds(const ConstraintTerm *term, const Strings *features);
/* Whether a node with these features may be one of the job's. A term with a count rules out no node. */
bool constraint_allows(const Constraint *constraint, const Strings *features);
