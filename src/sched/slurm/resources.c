/* Generic resources, GPUs, trackable resources and licences. */
#include "base/units.h"
#include "sched/slurm/options.h"
#include "sched/slurm/values.h"
#include "sched/token.h"

#include <ctype.h>
#include <string.h>

enum { EQUALS_SIGN_SINCE = 2311, LICENSE_ALTERNATIVES_SINCE = 2505 };

static bool parse_count(const char *text, int64_t *count)
{
    static const char scales[] = "kmgtp";
    text += *text == '+';
    if (!text_scan_number(&text, count))
        return false;
    if (!*text)
        return true;
    const char *scale = strchr(scales, tolower((unsigned char)*text));
    if (!scale || (text[1] && !text_equal_any_case(text + 1, "b") && !text_equal_any_case(text + 1, "ib")))
        return false;
    *count = amount_multiply(*count, KIB << (10 * (scale - scales)));
    return true;
}

/* Slurm takes any text for a name or a type, but no cluster has one that is a number. */
static bool could_be_name(const char *text)
{
    return *text && !token_made_of(text, DIGITS "+-.") && !strpbrk(text, BLANKS "=/");
}

static bool parse_item(Arena *arena, const char *text, int release, SlurmResources *resources)
{
    if (slurm_release_has(release, EQUALS_SIGN_SINCE))
        text = token_replace(arena, text + (text_starts_with(text, "gres/") ? strlen("gres/") : 0), "=", ":");
    Strings fields = text_split(arena, text, ':');
    SlurmResource resource = {.name = fields.items[0], .count = 1};
    bool counted = fields.count > 1 && parse_count(fields.items[fields.count - 1], &resource.count);
    if (fields.count > 2U + counted || !could_be_name(resource.name))
        return false;
    if (!counted)
        resource.count = 1;
    if (fields.count == 2U + counted) {
        resource.type = fields.items[1];
        if (!could_be_name(resource.type) && !(counted && token_made_of(resource.type, DIGITS)))
            return false;
    }
    if (resource.count)
        ARRAY_PUSH(arena, resources, resource);
    return true;
}

bool slurm_parse_gres(Arena *arena, const char *text, int release, SlurmResources *resources)
{
    if (text_equal_any_case(text, "none"))
        return true;
    Strings items = text_split(arena, text, ',');
    ARRAY_EACH(item, &items)
        if (!parse_item(arena, *item, release, resources))
            return false;
    return true;
}

bool slurm_parse_gpus(Arena *arena, const char *text, int release, SlurmResources *resources)
{
    Strings items = text_split(arena, text, ',');
    ARRAY_EACH(item, &items)
        if (**item && !parse_item(arena, text_format(arena, "gpu:%s", *item), release, resources))
            return false;
    return true;
}

bool slurm_parse_tres(Arena *arena, const char *text, SlurmResources *resources)
{
    Strings items = text_split(arena, token_replace(arena, text, "license/", ""), ',');
    ARRAY_EACH(item, &items)
        if (!parse_item(arena, *item + (text_starts_with(*item, "gres:") ? strlen("gres:") : 0), 0,
                        resources))
            return false;
    return true;
}

bool slurm_parse_licenses(Arena *arena, const char *text, int release, SlurmResources *resources, bool *any)
{
    *any = strchr(text, '|') && slurm_release_has(release, LICENSE_ALTERNATIVES_SINCE);
    Strings items = text_split(arena, token_replace(arena, text, *any ? "|" : ";", ","), ',');
    ARRAY_EACH(item, &items) {
        size_t length = strcspn(*item, ":=");
        SlurmResource licence = {.name = text_copy(arena, *item, length), .count = 1};
        const char *count = *item + length + ((*item)[length] != '\0');
        if (strpbrk(*item, BLANKS) || ((*item)[length] && !*count))
            return false;
        if (*count && !slurm_parse_integer(count, 0, &licence.count))
            return false;
        if (length && licence.count)
            ARRAY_PUSH(arena, resources, licence);
    }
    return true;
}
