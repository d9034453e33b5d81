#include "cli/save.h"

#include "base/path.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_all(int descriptor, const char *text, size_t length)
{
    while (length > 0) {
        ssize_t written = write(descriptor, text, length);
        if (written < 0)
            return false;
        text += written;
        length -= (size_t)written;
    }
    return true;
}

static bool copy_permissions(int descriptor, const struct stat *original)
{
    /* Only root can keep another user's ownership, and only a member the group. */
    bool kept = fchown(descriptor, original->st_uid, original->st_gid) == 0 ||
                fchown(descriptor, (uid_t)-1, original->st_gid) == 0;
    return (kept || errno == EPERM || errno == EINVAL) && fchmod(descriptor, original->st_mode & 07777) == 0;
}

/* Returns 0, or the number of the error. */
static int replace(Arena *arena, const char *path, const char *text, size_t length)
{
    char target[PATH_MAX];
    struct stat original;
    /* A rename would get round the file's own write protection. */
    if (!realpath(path, target) || stat(target, &original) != 0 || access(target, W_OK) != 0)
        return errno;
    char *draft = text_format(arena, "%s/.gpulint-XXXXXX", path_folder(arena, target));
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return errno;

    bool written = write_all(descriptor, text, length) && copy_permissions(descriptor, &original) &&
                   fsync(descriptor) == 0;
    int failure = written ? 0 : errno;
    if (close(descriptor) != 0 && !failure)
        failure = errno;
    if (!failure && rename(draft, target) != 0)
        failure = errno;
    if (failure)
        unlink(draft);
    return failure;
}

bool save_over(Arena *arena, const char *path, const char *text, size_t length, Error *error)
{
    int failure = replace(arena, path, text, length);
    return !failure || error_set(error, "cannot write %s: %s; it is unchanged", path, strerror(failure));
}
