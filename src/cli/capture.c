#include "cli/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

/* False if the time ran out, or there was too much. */
static bool read_until(int descriptor, time_t deadline, Buffer *output)
{
    char block[16384];
    for (ssize_t count = 1; count > 0;) {
        struct pollfd waiting = {descriptor, POLLIN};
        time_t left = deadline - time(NULL);
        if (left < 0 || poll(&waiting, 1, (int)left * 1000) < 1 || output->length > CAPTURE_SIZE_LIMIT)
            return false;
        count = read(descriptor, block, sizeof block);
        buffer_add_bytes(output, block, count > 0 ? (size_t)count : 0);
    }
    return true;
}

const Source *capture_output(Arena *arena, const char *const *command, int seconds, Error *error)
{
    int ends[2];
    if (pipe(ends) != 0) {
        error_set(error, "cannot run `%s`: %s", command[0], strerror(errno));
        return NULL;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int failure = posix_spawnp(&child, command[0], &actions, NULL, (char *const *)command, environ),
        status = 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    Buffer output = {.arena = arena};
    bool finished = !failure && read_until(ends[0], time(NULL) + seconds, &output);
    close(ends[0]);
    if (!failure && !finished)
        kill(child, SIGKILL);
    if (!failure)
        waitpid(child, &status, 0);
    if (finished && status == 0)
        return source_create(arena, command[0], buffer_text(&output), output.length);
    error_set(error, "`%s` %s", command[0],
              failure    ? "is not installed"
              : finished ? "failed"
                         : text_format(arena, "did not answer within %d seconds", seconds));
    return NULL;
}
