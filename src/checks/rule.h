/* A rule is a name, a severity and the hooks that it needs. Its page, docs/rules/NAME.md, is its
 * documentation and its place in the registry; its symbol is rule_NAME. */
#pragma once

#include "base/finding.h"
#include "job/submission.h"

typedef struct Body Body;
typedef struct Command Command;
typedef struct Site Site;
typedef struct Rule Rule;

/* Where the job is submitted from, as far as that is known. */
typedef struct {
    const char *host;             /* or NULL */
    const char *directory;        /* or NULL */
    const char *script_directory; /* on the cluster itself: weaker evidence for `directory`; or NULL */
    bool (*has_folder)(const char *path); /* where the job's folders can be looked at; else NULL */
} SubmitPlace;

typedef struct {
    Arena *arena;
    const Rule *rule;
    const Submission *submission;
    const Job *job;   /* the component in hand; the first for on_submission and on_command */
    const Body *body; /* never NULL; without commands if the job is not a shell script */
    const Site *site; /* or NULL */
    const Platform *platform;
    SubmitPlace place;
    Findings *findings;
    const Command *submitted_by; /* the submit command, if it is in view; else NULL */
    const struct Survey *survey; /* of the body */
} Check;

/* A rule without hooks names what the readers in sched/ report. */
struct Rule {
    const char *name;
    Severity severity; /* the usual one; a finding may differ */
    /* Blank-separated rules that describe the same mistake better: when one of them fires on a
     * submission, this rule's findings there are dropped. */
    const char *yields_to;
    void (*on_submission)(Check *check);
    void (*on_job)(Check *check);
    void (*on_option)(Check *check, const Option *option); /* each effective one */
    void (*on_command)(Check *check, const Command *command);
};

Finding *check_report(Check *check, Span span, const char *format, ...) PRINTF_LIKE(3);
