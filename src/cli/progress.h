/* A counter on the terminal, once a run has taken long enough to wonder about. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool wanted, on_screen;
    int64_t due_ms;
} Progress;

Progress progress_start(bool wanted);
void progress_update(Progress *progress, int64_t files);
/* Call before printing anything else. */
void progress_clear(Progress *progress);
