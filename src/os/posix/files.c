#include "os/files.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static file_info describe(const struct stat *found) {
    const file_kind kind = S_ISREG(found->st_mode)    ? FILE_REGULAR
                           : S_ISDIR(found->st_mode)  ? FILE_FOLDER
                           : S_ISFIFO(found->st_mode) ? FILE_PIPE
                                                      : FILE_DEVICE;
    return (file_info){.kind = kind,
                       .volume = (uint64_t)found->st_dev,
                       .number = found->st_ino,
                       .size = (uint64_t)found->st_size,
                       .written = nanoseconds(found->st_mtim),
                       .changed = nanoseconds(found->st_ctim)};
}

file_info file_inspect(const char *path) {
    struct stat found;
    return stat(path, &found) == 0 ? describe(&found) : (file_info){0};
}

file_info stream_inspect(FILE *stream) {
    struct stat found;
    return fstat(fileno(stream), &found) == 0 ? describe(&found) : (file_info){0};
}

FILE *file_open_to_read(const char *path) {
    return fopen(path, "rbe");
}

bool file_is_readable(const char *path) {
    return access(path, R_OK) == 0;
}

// Unlike rename, link fails if the name is taken. File systems without links get a look beforehand instead.
bool file_rename_if_free(const char *from, const char *to) {
    if (link(from, to) == 0) {
        file_remove(from);
        return true;
    }
    struct stat taken;
    if (errno != EEXIST && lstat(to, &taken) != 0)
        return rename(from, to) == 0;
    errno = EEXIST;
    return false;
}

void file_remove(const char *path) {
    (void)unlink(path);
}

bool folder_visit(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        visit(user, entry->d_name);
    (void)closedir(folder);
    return true;
}
