#include "lint/run.h"

#include "body/body.h"
#include "checks/registry.h"
#include "checks/survey.h"
#include "site/site.h"

static void run_rule(Check check)
{
    const Rule *rule = check.rule;
    check.job = check.submission->jobs.items[0];
    if (rule->on_submission)
        rule->on_submission(&check);
    if (rule->on_command)
        ARRAY_EACH(command, &check.body->commands)
            rule->on_command(&check, *command);
    if (!rule->on_job && !rule->on_option)
        return;
    ARRAY_EACH(job, &check.submission->jobs) {
        check.job = *job;
        if (rule->on_job)
            rule->on_job(&check);
        if (rule->on_option)
            ARRAY_EACH(option, &(*job)->options)
                if ((*option)->status == OPTION_EFFECTIVE)
                    rule->on_option(&check, *option);
    }
}

/* False if the site has switched the rule off. */
static bool apply_site(const Site *site, Finding *finding)
{
    const CheckSetting *setting = site ? site_check_setting(site, finding->rule) : NULL;
    if (!setting)
        return true;
    finding->severity = setting->regraded ? setting->severity : finding->severity;
    finding->help = setting->help ? setting->help : finding->help;
    finding->citation = setting->citation ? setting->citation : finding->citation;
    return !setting->off;
}

/* Whether one of the rules that fired describes the same mistake better. */
static bool gives_way(const Site *site, const char *name, const Strings *fired)
{
    const Rule *rule = registry_find(name);
    const SiteRule *own = site && !rule ? site_rule(site, name) : NULL;
    ARRAY_EACH(other, fired) {
        const SiteRule *rival = site ? site_rule(site, *other) : NULL;
        if ((rule && rule->yields_to && text_in(*other, rule->yields_to)) ||
            (own && strings_contain(&own->yields_to, *other)) ||
            (rival && strings_contain(&rival->replaces, name)))
            return true;
    }
    return false;
}

void run_rules(Check check)
{
    check.survey = survey_body(check.arena, check.body);
    for (const Rule *const *rule = registry_rules; *rule; rule++) {
        check.rule = *rule;
        run_rule(check);
    }
    Findings reported = {0};
    Strings fired = {0};
    ARRAY_EACH(finding, check.findings) {
        if (!(*finding)->span.source || !apply_site(check.site, *finding))
            continue;
        ARRAY_PUSH(check.arena, &reported, *finding);
        if ((*finding)->severity > SEVERITY_NOTE && !strings_contain(&fired, (*finding)->rule))
            ARRAY_PUSH(check.arena, &fired, (*finding)->rule);
    }
    check.findings->count = 0;
    ARRAY_EACH(finding, &reported)
        if (!gives_way(check.site, (*finding)->rule, &fired))
            ARRAY_PUSH(check.arena, check.findings, *finding);
}

/* A site's rule also answers to the name of its kind. */
static bool is_named(const SiteRule *own, const char *rule, const char *name)
{
    return text_equal(name, rule) || (own && text_equal(name, own->kind));
}

static bool is_listed(const SiteRule *own, const char *rule, const Strings *names)
{
    return strings_contain(names, rule) || (own && strings_contain(names, own->kind));
}

bool rule_is_wanted(const LintSettings *settings, const char *rule)
{
    const SiteRule *own = settings->site ? site_rule(settings->site, rule) : NULL;
    bool on = !own || !own->off;
    ARRAY_EACH(level, &settings->levels)
        if (is_named(own, rule, level->rule))
            on = !level->off;
    on |= strings_contain(&settings->select, rule);
    return on && (!settings->select.count || is_listed(own, rule, &settings->select)) &&
           !is_listed(own, rule, &settings->ignore);
}

bool grade_finding(const LintSettings *settings, Finding *finding)
{
    const SiteRule *own = settings->site ? site_rule(settings->site, finding->rule) : NULL;
    ARRAY_EACH(level, &settings->levels)
        if (!level->off && is_named(own, finding->rule, level->rule))
            finding->severity = level->severity;
    return rule_is_wanted(settings, finding->rule);
}

bool lint_knows_rule(const Site *site, const char *name)
{
    return registry_find(name) || (site && site_rule(site, name));
}
