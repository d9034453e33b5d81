/* Workflow commands, which GitHub Actions shows as annotations on the lines of a change. */
#include "report/escape.h"
#include "report/format.h"
#include "report/path.h"

#include <string.h>

static const char *const commands[] = {
    [SEVERITY_NOTE] = "notice", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};

/* `reserved` holds what the runner would take for syntax, beyond `%` and line breaks. */
static void write_encoded(Reporter *reporter, const char *text, const char *reserved)
{
    Strings lines = text_split(reporter->scratch, text, '\n');
    ARRAY_EACH(line, &lines) {
        if (line != lines.items)
            fputs("%0A", reporter->stream);
        for (const char *c = escape_for_terminal(reporter->scratch, *line); *c; c++) {
            if (*c == '%' || strchr(reserved, *c))
                fprintf(reporter->stream, "%%%02X", (unsigned)*c);
            else
                fputc(*c, reporter->stream);
        }
    }
}

static void write_finding(Reporter *reporter, const Finding *finding)
{
    FILE *stream = reporter->stream;
    Region region = reporter_locate(reporter, finding->span);
    fprintf(stream, "::%s file=", commands[finding->severity]);
    write_encoded(reporter, path_for_report(reporter->scratch, finding->span.source->name), ":,");
    fprintf(stream, ",line=%u,endLine=%u", region.start.line, region.end.line);
    if (region.start.line == region.end.line) /* an annotation of several lines cannot have columns */
        fprintf(stream, ",col=%u,endColumn=%u", region.start.column, region.end.column);
    fputs(",title=", stream);
    write_encoded(reporter, text_format(reporter->scratch, "gpulint (%s)", finding->rule), ":,");
    fputs("::", stream);
    write_encoded(reporter, reporter_full_message(reporter, finding, "\n"), "");
    fputc('\n', stream);
}

const Format format_github = {.name = "github", .write = write_finding};
