// Preloaded, this makes every file system one without O_TMPFILE, as on macOS, NFS and FAT.
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header's names are reserved.
int open64(const char *path, int flags, ...) {
    if ((flags & O_TMPFILE) == O_TMPFILE) {
        errno = EOPNOTSUPP;
        return -1;
    }
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return openat(AT_FDCWD, path, flags, mode);
}
