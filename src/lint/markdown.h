/* The scripts in a page's fenced code blocks. */
#pragma once

#include "base/finding.h"

typedef ARRAY(const Source *) Sources;

bool markdown_is_page(const char *name);
/* Each without its fence's indentation, and from its `#!` line on if it has one. */
Sources markdown_scripts(Arena *arena, const Source *page);
/* Drops what is said of values such as `HH:MM:SS` or `[size]`, which a page means as blanks to fill in. */
void markdown_excuse_placeholders(Arena *arena, Findings *findings);
