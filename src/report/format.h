/* What report.c and the file of each format share. */
#pragma once

#include "report/report.h"

typedef struct {
    const char *name;
    void (*begin)(Reporter *reporter); /* may be NULL, as may `end` */
    void (*write)(Reporter *reporter, const Finding *finding);
    void (*end)(Reporter *reporter);
} Format;

struct Reporter {
    const Format *format;
    FILE *stream;
    bool colour, begun;
    size_t written;       /* findings */
    Arena *arena;         /* lasts as long as the reporter */
    Arena *scratch;       /* lasts for one finding */
    Strings rule_names;   /* that have been seen, for SARIF, which lists them at its end */
    struct json_t *rules; /* and their descriptions */
    Span located;         /* the start of the last region, from which the next column is counted */
    Position located_at;
};

typedef struct {
    Position start, end;
} Region;

extern const Format format_text, format_gcc, format_json, format_sarif, format_github;

Region reporter_locate(Reporter *reporter, Span span);
/* The message with its help and citation, for formats that have one field for them all. */
const char *reporter_full_message(Reporter *reporter, const Finding *finding, const char *separator);
