/* `--help`, from the commands' own tables. */
#pragma once

#include "cli/command.h"

/* The default command's help also lists the other commands. */
void help_print(Arena *arena, const Subcommand *command);
/* "-o, --output FILE" */
const char *help_flag_usage(Arena *arena, const Flag *flag);
/* The flag's help, with its choices. */
const char *help_flag_text(Arena *arena, const Flag *flag);
