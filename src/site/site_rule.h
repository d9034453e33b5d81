/* A rule that a profile states: when these conditions hold, require or forbid those.
 * docs/site-rules.md is the reference, and checks/policy/ runs them. */
#pragma once

#include "base/finding.h"
#include "base/yaml.h"

typedef enum {
    CONDITION_GROUP,  /* all, any, not */
    CONDITION_TEXT,   /* a name, a list of names, or `matches` */
    CONDITION_AMOUNT, /* an amount, or `min`, `max`, `multiple_of`, `in` */
    CONDITION_TIME,
    CONDITION_SIZE,
    CONDITION_SWITCH,
    CONDITION_OPTION,
    CONDITION_COMMAND,
    CONDITION_VARIABLE,
    CONDITION_PATTERN,
    CONDITION_UNKNOWN,
} ConditionType;

ConditionType condition_type(const char *key);
/* A number, a time or a size, by the condition's type. */
bool condition_amount(ConditionType type, const char *text, int64_t *amount);

typedef enum {
    REPAIR_NONE,
    REPAIR_SET,     /* an option: its value is changed, or a directive is added */
    REPAIR_REPLACE, /* the underlined text */
    REPAIR_REMOVE,  /* the underlined option */
    REPAIR_APPEND,  /* an item, to an option's list */
    REPAIR_SUFFIX,  /* text, after what is underlined */
    REPAIR_INSERT,  /* a line, before the command */
} RepairKind;

typedef struct {
    RepairKind kind;
    const char *text;      /* may hold `{1}` and `{match}`; NULL for a flag */
    const char *option;    /* for REPAIR_SET and REPAIR_APPEND: "--nodes", "storage" */
    const char *separator; /* for REPAIR_APPEND */
    FixSafety safety;
} Repair;

/* A script, a submit command, or both. */
typedef struct {
    const Node *node;
    bool wrong;
    const char *script, *command, *host, *directory; /* each may be NULL */
} RuleExample;

typedef struct {
    const char *name;
    const char *kind; /* the general rule that stands for all of its kind: "site-rule" if none is named */
    const Node *node;
    Severity severity;
    bool off;          /* unless it is selected by name */
    bool in_script;    /* scripts must carry the option, so its absence is no less than `severity` */
    Strings yields_to; /* rules whose finding on a submission drops this rule's there */
    Strings replaces;  /* rules whose findings on a submission this rule's finding drops */
    const Node *when;  /* or NULL; both are checked when they are loaded */
    const Node *demand;
    bool forbids; /* `demand` is what must not hold */

    const char *message;
    const char *help, *citation; /* each may be NULL */
    Repair repair;
    ARRAY(RuleExample) examples;
} SiteRule;
