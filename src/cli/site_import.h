#pragma once

#include "cli/command.h"

/* `gpulint site import`, whose verb is the first operand. */
int site_import_run(const Arguments *arguments);
