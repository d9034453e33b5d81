/* One line a finding, as compilers write them, for editors and grep. */
#include "report/escape.h"
#include "report/format.h"

static void write_finding(Reporter *reporter, const Finding *finding)
{
    Position start = reporter_locate(reporter, finding->span).start;
    const char *line =
        text_format(reporter->scratch, "%s:%u:%u: %s: %s [%s]", finding->span.source->name, start.line,
                    start.column, severity_name(finding->severity), finding->message, finding->rule);
    fprintf(reporter->stream, "%s\n", escape_for_terminal(reporter->scratch, line));
}

const Format format_gcc = {.name = "gcc", .write = write_finding};
