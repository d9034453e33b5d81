#include "lint/examples.h"

#include "checks/registry.h"
#include "lint/lint.h"

#include <string.h>

static const Source *source_of(Arena *arena, const char *name, const char *text)
{
    return source_create(arena, name, text, strlen(text));
}

static bool fires(Arena *arena, const Site *site, const SiteRule *rule, const RuleExample *example)
{
    LintSettings settings = {.site = site, .is_job = true, .place = {example->host, example->directory}};
    ARRAY_PUSH(arena, &settings.select, rule->name);
    const Source *script =
        example->script
            ? source_of(arena, "job.sh",
                        text_format(arena,
                                    text_starts_with(example->script, "#!") ? "%s\n" : "#!/bin/bash\n%s\n",
                                    example->script))
            : NULL;
    LintResult result =
        example->command
            ? lint_command(arena, source_of(arena, "<command>", example->command), script, &settings)
            : lint_source(arena, script, &settings);
    return result.findings.count > 0;
}

static void add_fault(Arena *arena, Strings *faults, const Node *node, const char *what, const char *name)
{
    ARRAY_PUSH(arena, faults, text_format(arena, "%s:%u: %s `%s`", node->file, node->line, what, name));
}

Strings examples_run(Arena *arena, const Site *site, size_t *count)
{
    Strings faults = {0};
    ARRAY_EACH(setting, &site->checks)
        if (!lint_knows_rule(site, setting->rule))
            add_fault(arena, &faults, setting->node, "there is no rule", setting->rule);
    ARRAY_EACH(rule, &site->rules) {
        if (registry_find(rule->name))
            add_fault(arena, &faults, rule->node, "a built-in rule already has the name", rule->name);
        for (size_t i = 0; i < rule->replaces.count + rule->yields_to.count; i++) {
            const char *name = i < rule->replaces.count ? rule->replaces.items[i]
                                                        : rule->yields_to.items[i - rule->replaces.count];
            if (!lint_knows_rule(site, name))
                add_fault(arena, &faults, rule->node, "there is no rule", name);
        }
        /* A parent's examples need the tables of the profiles that extend it. */
        for (size_t i = 0; i < rule->examples.count && !site->abstract; i++, ++*count) {
            const RuleExample *example = &rule->examples.items[i];
            if (fires(arena, site, rule, example) != example->wrong)
                add_fault(arena, &faults, example->node,
                          example->wrong ? "this wrong example does not break" : "this right example breaks",
                          rule->name);
        }
    }
    return faults;
}
