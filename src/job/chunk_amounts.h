/* The arithmetic of a request that is made in chunks, as PBS's is. */
#pragma once

#include "job/job.h"

/* Chunks may share a node unless they are scattered or the site's nodes are never shared, so a node's
 * amounts run from one chunk's to the whole job's. */
Amounts chunk_amounts(const Job *job);
