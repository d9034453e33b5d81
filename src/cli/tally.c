#include "cli/tally.h"

#include "base/units.h"
#include "cli/session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SITES_NAMED = 16 };

static RuleCount *count_of(Tally *tally, const Finding *finding)
{
    ARRAY_EACH(known, &tally->rules)
        if (known->severity == finding->severity && text_equal(known->rule, finding->rule))
            return known;
    RuleCount added = {text_format(tally->arena, "%s", finding->rule), finding->severity};
    ARRAY_PUSH(tally->arena, &tally->rules, added);
    return &tally->rules.items[tally->rules.count - 1];
}

void tally_add(Tally *tally, Arena *scratch, const LintResult *result, const FileSettings *settings)
{
    if (!result->jobs.count && !result->findings.count)
        return;
    tally->scripts++;
    ARRAY_EACH(finding, &result->findings) {
        tally->by_severity[(*finding)->severity]++;
        if ((*finding)->fix)
            tally->by_safety[(*finding)->fix->safety]++;
        count_of(tally, *finding)->count++;
    }
    const char *sentence = session_site_sentence(scratch, settings);
    if (tally->site_sentences.count < MOST_SITES_NAMED && !strings_contain(&tally->site_sentences, sentence))
        ARRAY_PUSH(tally->arena, &tally->site_sentences, text_format(tally->arena, "%s", sentence));
}

bool tally_reaches(const Tally *tally, Severity level)
{
    for (size_t severity = level; severity <= SEVERITY_ERROR; severity++)
        if (tally->by_severity[severity])
            return true;
    return false;
}

const char *tally_counts(const Tally *tally)
{
    Strings counts = {0};
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--)
        if (tally->by_severity[severity])
            ARRAY_PUSH(
                tally->arena, &counts,
                units_counted(tally->arena, tally->by_severity[severity], severity_name((Severity)severity)));
    return counts.count ? strings_join(tally->arena, &counts, ", ") : "no findings";
}

void tally_print_summary(const Tally *tally, FILE *stream)
{
    int64_t safe = tally->by_safety[FIX_SAFE], unsafe = tally->by_safety[FIX_UNSAFE];
    fprintf(stream, "Checked %s: ", units_counted(tally->arena, tally->scripts, "job script"));
    if (tally->fixed)
        fprintf(stream, "fixed %" PRId64 ", leaving ", tally->fixed);
    fprintf(stream, "%s.", tally_counts(tally));
    if (safe)
        fprintf(stream, " --fix repairs %" PRId64 "%s", safe, unsafe ? ";" : ".");
    if (unsafe)
        fprintf(stream, " --fix --unsafe-fixes repairs %" PRId64 "%s.", unsafe, safe ? " more" : "");
    fputc('\n', stream);
    ARRAY_EACH(sentence, &tally->site_sentences)
        fprintf(stream, "%s\n", *sentence);
}

static int by_frequency(const void *first, const void *second)
{
    const RuleCount *a = first, *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    int order = strcmp(a->rule, b->rule);
    return order ? order : (int)b->severity - (int)a->severity;
}

void tally_print_statistics(Tally *tally, FILE *stream)
{
    if (tally->rules.count)
        qsort(tally->rules.items, tally->rules.count, sizeof *tally->rules.items, by_frequency);
    ARRAY_EACH(each, &tally->rules)
        fprintf(stream, "%6" PRId64 "  %-7s  %s\n", each->count, severity_name(each->severity), each->rule);
}
