#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_AFTER_MS = 500, AGAIN_AFTER_MS = 100 };

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

Progress progress_start(bool wanted)
{
    return (Progress){.wanted = wanted && isatty(STDERR_FILENO), .due_ms = now_ms() + FIRST_AFTER_MS};
}

void progress_update(Progress *progress, int64_t files)
{
    if (!progress->wanted || now_ms() < progress->due_ms)
        return;
    fprintf(stderr, "\rChecking: %" PRId64 " files", files);
    progress->on_screen = true;
    progress->due_ms = now_ms() + AGAIN_AFTER_MS;
}

void progress_clear(Progress *progress)
{
    if (progress->on_screen)
        fputs("\r\x1b[K", stderr);
    progress->on_screen = false;
}
