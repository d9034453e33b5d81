/* A profile's `rules`. */
#include "site/sections.h"

#include <string.h>

/* `--nodes=1`, `-r y`, `-l place=scatter` or `--requeue`. */
static void split_option(Arena *arena, const char *text, Repair *repair)
{
    text += text_starts_with(text, "-l ") ? strlen("-l ") : 0;
    size_t length = strcspn(text, "= ");
    repair->option = text_copy(arena, text, length);
    repair->text = text[length] ? text + length + 1 : NULL;
}

static bool load_repair(Loader *loader, const Node *map, Repair *repair)
{
    static const char *const keys[] = {
        [REPAIR_SET] = "set",       [REPAIR_REPLACE] = "replace", [REPAIR_REMOVE] = "remove",
        [REPAIR_APPEND] = "append", [REPAIR_SUFFIX] = "suffix",   [REPAIR_INSERT] = "insert"};
    bool safe = false;
    repair->separator = ",";
    if (!map ||
        !node_expect_keys(map, "set replace remove append suffix insert separator safe", loader->error) ||
        !node_bool(node_get(map, "safe"), &safe, loader->error) ||
        !node_text(node_get(map, "separator"), &repair->separator, loader->error))
        return !map;
    repair->safety = safe ? FIX_SAFE : FIX_UNSAFE;
    for (size_t kind = REPAIR_SET; kind < COUNT_OF(keys); kind++) {
        const Node *node = node_get(map, keys[kind]);
        if (node && repair->kind)
            return node_fail(node, loader->error, "a fix does one thing, and this is its second");
        if (!node_text(node, &repair->text, loader->error))
            return false;
        repair->kind = node ? (RepairKind)kind : repair->kind;
    }
    if (repair->kind == REPAIR_SET || repair->kind == REPAIR_APPEND)
        split_option(loader->arena, repair->text, repair);
    return (repair->kind && (repair->text || repair->kind == REPAIR_SET)) ||
           node_fail(map, loader->error,
                     "a fix needs `set`, `replace`, `remove`, `append` with an item, `suffix` or `insert`");
}

static bool load_example(Loader *loader, const Node *node, bool wrong, SiteRule *rule)
{
    RuleExample example = {node, wrong, node->text};
    if (!node->text && (!node_expect_keys(node, "script command host cwd", loader->error) ||
                        !node_text(node_get(node, "script"), &example.script, loader->error) ||
                        !node_text(node_get(node, "command"), &example.command, loader->error) ||
                        !node_text(node_get(node, "host"), &example.host, loader->error) ||
                        !node_text(node_get(node, "cwd"), &example.directory, loader->error)))
        return false;
    if (!example.script && !example.command)
        return node_fail(node, loader->error, "an example needs a `script` or a `command`");
    ARRAY_PUSH(loader->arena, &rule->examples, example);
    return true;
}

static bool load_examples(Loader *loader, const Node *node, bool wrong, SiteRule *rule)
{
    if (!node || node->kind != NODE_LIST)
        return !node || load_example(loader, node, wrong, rule);
    ARRAY_EACH(item, &node->children)
        if (!load_example(loader, item, wrong, rule))
            return false;
    return true;
}

static bool load_kind(Loader *loader, const Node *node, SiteRule *rule)
{
    static const char *const kinds[] = {"site-rule", "site-required-option", "site-forbidden-option",
                                        "site-storage-undeclared"};
    int choice = 0;
    if (!node_choice(node, "rule required-option forbidden-option storage-undeclared", &choice,
                     loader->error))
        return false;
    rule->kind = kinds[choice];
    return true;
}

bool section_load_rule(Loader *loader, const Node *entry)
{
    Error *error = loader->error;
    if (text_equal_any_case(entry->text, "off"))
        return true;
    const Node *require = node_get(entry, "require"), *forbid = node_get(entry, "forbid");
    SiteRule rule = {.name = entry->key,
                     .node = entry,
                     .severity = SEVERITY_ERROR,
                     .when = node_get(entry, "when"),
                     .demand = require ? require : forbid,
                     .forbids = !require,
                     .citation = loader->site->citation};
    bool enabled = true;
    if (entry->key[strspn(entry->key, "abcdefghijklmnopqrstuvwxyz0123456789-")] || !*entry->key)
        return node_fail(entry, error, "a rule's name has only small letters, digits and dashes");
    if (!node_expect_keys(entry,
                          "kind severity when require forbid message help source fix in_script enabled "
                          "yields_to replaces wrong right",
                          error))
        return false;
    if (!require == !forbid)
        return node_fail(entry, error, "`%s` needs either `require` or `forbid`", entry->key);
    if (!node_get(entry, "message"))
        return node_fail(entry, error, "`%s` needs a `message`", entry->key);
    if (!load_kind(loader, node_get(entry, "kind"), &rule) ||
        !section_load_severity(loader, node_get(entry, "severity"), &rule.severity) ||
        !section_check_condition(loader, rule.when) || !section_check_condition(loader, rule.demand) ||
        !node_text(node_get(entry, "message"), &rule.message, error) ||
        !node_text(node_get(entry, "help"), &rule.help, error) ||
        !section_load_citation(loader, node_get(entry, "source"), &rule.citation) ||
        !load_repair(loader, node_get(entry, "fix"), &rule.repair) ||
        !node_bool(node_get(entry, "in_script"), &rule.in_script, error) ||
        !node_bool(node_get(entry, "enabled"), &enabled, error) ||
        !node_strings(loader->arena, node_get(entry, "yields_to"), &rule.yields_to, error) ||
        !node_strings(loader->arena, node_get(entry, "replaces"), &rule.replaces, error) ||
        !load_examples(loader, node_get(entry, "wrong"), true, &rule) ||
        !load_examples(loader, node_get(entry, "right"), false, &rule))
        return false;
    rule.off = !enabled;
    ARRAY_PUSH(loader->arena, &loader->site->rules, rule);
    return true;
}
