#include "config/chain.h"

#include "base/path.h"

#include <stdlib.h>
#include <string.h>

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static const char *user_folder(Arena *arena)
{
    if (variable("XDG_CONFIG_HOME"))
        return path_join(arena, variable("XDG_CONFIG_HOME"), "gpulint");
    return variable("HOME") ? path_join(arena, variable("HOME"), ".config/gpulint") : NULL;
}

static const char *system_folder(void)
{
    return variable("GPULINT_SYSTEM_DIR") ? variable("GPULINT_SYSTEM_DIR") : "/etc/gpulint";
}

/* Such a folder may hold config.yaml, site.yaml, sites/ and recipes/, each without the others. */
static bool add_shared(ConfigFinder *finder, ConfigChain *chain, const char *folder, Error *error)
{
    if (!folder || !path_is_folder(folder))
        return true;
    Arena *arena = finder->arena;
    const char *file = path_join(arena, folder, "config.yaml");
    Config *config = ARENA_NEW(arena, Config);
    *config = (Config){.file = folder, .folder = path_absolute(arena, folder)};
    if (path_is_file(file) && !(config = config_load(arena, file, error)))
        return false;

    const char *site = path_join(arena, config->folder, "site.yaml");
    if (!config->site && path_is_file(site))
        config->site = site;
    const char *sites = path_join(arena, config->folder, "sites");
    const char *recipes = path_join(arena, config->folder, "recipes");
    ARRAY_PUSH(arena, &config->profile_folders, sites);
    ARRAY_PUSH(arena, &config->recipe_folders, recipes);
    config->is_the_systems = text_equal(folder, system_folder());
    chain->items[chain->count++] = config;
    return true;
}

static bool load_shared(ConfigFinder *finder, Error *error)
{
    if (finder->has_shared || finder->isolated)
        return true;
    finder->shared.count = 0;
    finder->has_shared = add_shared(finder, &finder->shared, user_folder(finder->arena), error) &&
                         add_shared(finder, &finder->shared, system_folder(), error);
    return finder->has_shared;
}

static const char *nearest_file(Arena *arena, const char *folder)
{
    for (;; folder = path_folder(arena, folder)) {
        const char *file = path_join(arena, folder, ".gpulint.yaml");
        if (path_is_file(file))
            return file;
        if (text_equal(folder, "/"))
            return NULL;
    }
}

static const Config *load_project(ConfigFinder *finder, const char *file, Error *error)
{
    /* Folders are walked in order, so the one wanted is among the latest. */
    enum { REMEMBERED = 64 };
    for (size_t i = finder->projects.count; i > 0 && finder->projects.count - i < REMEMBERED; i--)
        if (text_equal(finder->projects.items[i - 1]->file, file))
            return finder->projects.items[i - 1];
    const Config *config = config_load(finder->arena, text_copy(finder->arena, file, strlen(file)), error);
    if (config)
        ARRAY_PUSH(finder->arena, &finder->projects, config);
    return config;
}

bool chain_find(ConfigFinder *finder, Arena *scratch, const char *folder, ConfigChain *chain, Error *error)
{
    const char *file = finder->named_file;
    if (!file && folder && !finder->isolated)
        file = nearest_file(scratch, folder);
    const Config *project = file ? load_project(finder, file, error) : NULL;
    if ((file && !project) || !load_shared(finder, error))
        return false;

    chain->count = 0;
    if (project)
        chain->items[chain->count++] = project;
    for (size_t i = 0; i < finder->shared.count; i++)
        chain->items[chain->count++] = finder->shared.items[i];
    return true;
}

Strings chain_places(Arena *arena, const char *folder)
{
    Strings places = {0};
    ARRAY_PUSH(arena, &places, system_folder());
    if (user_folder(arena))
        ARRAY_PUSH(arena, &places, user_folder(arena));
    for (;; folder = path_folder(arena, folder)) {
        ARRAY_PUSH(arena, &places, path_join(arena, folder, ".gpulint.yaml"));
        if (text_equal(folder, "/"))
            return places;
    }
}

Strings chain_profile_folders(Arena *arena, const ConfigChain *chain)
{
    Strings folders = {0};
    for (size_t i = 0; i < chain->count; i++)
        ARRAY_EACH(folder, &chain->items[i]->profile_folders)
            ARRAY_PUSH(arena, &folders, *folder);
    return folders;
}

Strings chain_recipe_folders(Arena *arena, const ConfigChain *chain)
{
    Strings folders = {0};
    for (size_t i = 0; i < chain->count; i++)
        ARRAY_EACH(folder, &chain->items[i]->recipe_folders)
            ARRAY_PUSH(arena, &folders, *folder);
    return folders;
}

void chain_fill_request(Arena *arena, const ConfigChain *chain, Request *request)
{
    ARRAY_EACH(config, chain) {
        const NewDefaults *defaults = &(*config)->new_defaults;
        request->account = request->account ? request->account : defaults->account;
        request->environment =
            request->environment || request->image ? request->environment : defaults->environment;
        request->modules = request->modules.count ? request->modules : defaults->modules;
        ARRAY_EACH(directive, &defaults->directives)
            ARRAY_PUSH(arena, &request->directives, *directive);
    }
}

bool chain_excludes(Arena *arena, const ConfigChain *chain, const char *path)
{
    for (size_t i = 0; i < chain->count; i++)
        ARRAY_EACH(pattern, &chain->items[i]->excludes)
            if (config_pattern_covers(arena, chain->items[i], *pattern, path))
                return true;
    return false;
}
