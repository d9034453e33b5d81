/* What the rules over a profile's tables share. */
#pragma once

#include "checks/survey.h"
#include "fit/fit.h"
#include "site/site.h"

/* There is a site, and the job is for its scheduler. */
bool site_tables_apply(const Check *check);
/* `dated` adds the profile's date, for facts that go stale. */
void site_cite_tables(const Check *check, Finding *finding, bool dated);
/* "partition" or "queue" */
const char *site_partition_word(const Check *check);
