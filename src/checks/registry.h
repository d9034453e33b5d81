/* Every built-in rule, and its page. */
#pragma once

#include "checks/rule.h"

/* Written by scripts/list-rules from the pages. Sorted by name; ends in NULL. */
extern const Rule *const registry_rules[];

/* Or NULL. */
const Rule *registry_find(const char *name);
/* Markdown. */
const char *registry_page(Arena *arena, const Rule *rule);
/* The page's first paragraph, on one line. */
const char *registry_summary(Arena *arena, const Rule *rule);
