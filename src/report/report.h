/* Writes findings in one of the output formats, a file at a time, keeping nothing of earlier files.
 * Summaries are the caller's, as is checking the stream for errors. */
#pragma once

#include "base/finding.h"

#include <stdio.h>

typedef enum { REPORT_TEXT, REPORT_GCC, REPORT_JSON, REPORT_SARIF, REPORT_GITHUB } ReportFormat;

typedef struct Reporter Reporter;

bool report_format_from_name(const char *name, ReportFormat *format);

/* Writes nothing yet. Only text is ever coloured. */
Reporter *reporter_create(ReportFormat format, FILE *stream, bool colour);
/* The findings' arena may be destroyed afterwards. */
void reporter_add(Reporter *reporter, const Findings *findings);
/* Ends the document and frees the reporter. */
void reporter_finish(Reporter *reporter);
