/* The configuration files that hold in a folder: the nearest `.gpulint.yaml`, the user's, the system's. */
#pragma once

#include "config/config.h"
#include "generate/request.h"

/* Nearest first. */
typedef struct {
    const Config *items[3];
    size_t count;
} ConfigChain;

/* Reads each file once. Start with the first three fields set and the rest zeroed. */
typedef struct {
    Arena *arena;
    const char *named_file; /* takes the place of `.gpulint.yaml`; or NULL */
    bool isolated;          /* no other file is read */
    bool has_shared;
    ConfigChain shared;
    ARRAY(const Config *) projects;
} ConfigFinder;

/* `folder` is absolute, or NULL for a text that lies in none. `scratch` may be destroyed afterwards. */
bool chain_find(ConfigFinder *finder, Arena *scratch, const char *folder, ConfigChain *chain, Error *error);

/* Every path at which a file would join the chain of an absolute folder, whether or not it exists. */
Strings chain_places(Arena *arena, const char *folder);

/* Nearest first, over all the files. */
Strings chain_profile_folders(Arena *arena, const ConfigChain *chain);
Strings chain_recipe_folders(Arena *arena, const ConfigChain *chain);
/* Adds the defaults under `new` to what the request leaves out. */
void chain_fill_request(Arena *arena, const ConfigChain *chain, Request *request);
/* `path` is absolute. */
bool chain_excludes(Arena *arena, const ConfigChain *chain, const char *path);
