#include "checks/registry.h"

#include "base/embedded.h"

const Rule *registry_find(const char *name)
{
    for (const Rule *const *rule = registry_rules; *rule; rule++)
        if (text_equal((*rule)->name, name))
            return *rule;
    return NULL;
}

const char *registry_page(Arena *arena, const Rule *rule)
{
    return embedded_find(text_format(arena, "docs/rules/%s.md", rule->name))->text;
}

const char *registry_summary(Arena *arena, const Rule *rule)
{
    Strings lines = text_split(arena, registry_page(arena, rule), '\n'), paragraph = {0};
    for (size_t i = 2; i < lines.count && *lines.items[i]; i++)
        ARRAY_PUSH(arena, &paragraph, lines.items[i]);
    return strings_join(arena, &paragraph, " ");
}
