/* Whether a site rule's condition holds of a job: yes, no, or not known. */
#pragma once

#include "base/pattern.h"
#include "checks/survey.h"
#include "site/site.h"

typedef struct {
    Fact holds;
    Span span;              /* what decided it; nowhere for an absence */
    const Option *option;   /* or NULL */
    const Command *command; /* or NULL */
    bool by_absence;        /* of an option that the submit line may still give */
    bool is_hint;           /* it rests on where the script lies, not on where it is submitted */
} Outcome;

typedef struct {
    Check *check;
    const char *group; /* of the last pattern that matched, for `{1}` */
    Strings passed;    /* groups of `path` that have been dealt with */
    bool ran_away;     /* a pattern went past its limit, so the answer means nothing */
} Inquiry;

Outcome condition_holds(Inquiry *inquiry, const Node *condition);
/* With `{1}` filled in. */
const char *inquiry_fill(const Inquiry *inquiry, const char *text);

/* For the files of this folder. */
Outcome outcome_of(bool holds, Span span);
/* Whether the text is the node's, or among its items. A NULL node takes any. */
bool node_lists(const Node *node, const char *text);
const Pattern *inquiry_pattern(Inquiry *inquiry, const Node *node);
/* A NULL pattern takes any text. */
bool inquiry_match(Inquiry *inquiry, const Pattern *pattern, const char *text);
Outcome amount_holds(Inquiry *inquiry, const Node *entry);
Outcome body_condition_holds(Inquiry *inquiry, const Node *entry);
