/* `--show-settings`: which files configure a path, and what they come to. */
#pragma once

#include "cli/command.h"

/* For the first operand, else the working directory. Returns the exit status. */
int show_settings(const Arguments *arguments);
