/* Taking text out, as part of a fix that finding_fix has started. Each withdraws the fix where it cannot
 * be made. */
#pragma once

#include "base/finding.h"
#include "job/option.h"

/* Removes an option with its separator, or its line if nothing else is asked there. */
void option_remove(Finding *finding, const Option *option);
/* Removes the lines that the span touches. */
void lines_remove(Finding *finding, Span span);
