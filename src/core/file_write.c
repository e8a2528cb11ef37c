#include "core/file.h"

#include "core/clock.h"
#include "core/number.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static wg_status fail_write(const char *path, int cause, wg_error *error) {
    if (strcmp(path, "-") == 0)
        return fail_system(error, "cannot write to standard output: %s", strerror(cause));
    return fail_system(error, "cannot write '%s': %s", path, strerror(cause));
}

// `name` in the folder that holds `path`, or NULL if memory runs out.
static char *sibling_path(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    text sibling = {0};
    text_add_bytes(&sibling, path, slash ? (size_t)(slash - path) + 1 : 0);
    text_add(&sibling, name);
    if (sibling.failed)
        text_free(&sibling);
    return sibling.data;
}

static char *temporary_path(const char *target) {
    char name[64];
    const uint64_t unique = hash64((uint64_t)(clock_seconds() * 1e9)) ^ hash64((uint64_t)getpid());
    c_snprintf(name, sizeof name, ".wavegrid-%016" PRIx64 ".tmp", unique);
    return sibling_path(target, name);
}

static int open_nameless(const char *target) {
    int descriptor = -1;
#ifdef O_TMPFILE
    // Giving it a name later goes through /proc.
    char *folder = access("/proc/self/fd", F_OK) == 0 ? sibling_path(target, ".") : NULL;
    if (folder)
        descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    free(folder);
#endif
    return descriptor;
}

static int open_replacement(output_file *file, const struct stat *older) {
    file->target = older ? realpath(file->path, NULL) : strdup(file->path);
    if (!file->target || (older && access(file->target, W_OK) != 0))
        return -1;
    int descriptor = open_nameless(file->target);
    if (descriptor < 0) {
        file->temporary = temporary_path(file->target);
        if (file->temporary)
            descriptor = open(file->temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    }
    if (descriptor >= 0 && older)
        (void)fchmod(descriptor, older->st_mode & 0777);
    return descriptor;
}

static int open_descriptor(output_file *file) {
    if (strcmp(file->path, "-") == 0)
        return fflush(stdout) == 0 ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3) : -1;
    struct stat older;
    if (stat(file->path, &older) != 0)
        return errno == ENOENT && file->path[0] ? open_replacement(file, NULL) : -1;
    // A pipe or a device is written to, never replaced.
    return S_ISREG(older.st_mode) ? open_replacement(file, &older) : open(file->path, O_WRONLY | O_CLOEXEC);
}

wg_status output_open(output_file *file, const char *path, wg_error *error) {
    *file = (output_file){.path = strdup(path)};
    const int descriptor = file->path ? open_descriptor(file) : -1;
    file->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (file->stream)
        return WG_OK;
    const int cause = errno;
    if (descriptor >= 0)
        close(descriptor);
    output_discard(file);
    return fail_write(path, cause, error);
}

wg_status output_write(output_file *file, const void *bytes, size_t count, wg_error *error) {
    if (count == 0 || fwrite(bytes, 1, count, file->stream) == count)
        return WG_OK;
    return fail_write(file->path, errno, error);
}

// A link cannot replace a file, so the nameless file first gets a temporary name.
static bool give_temporary_name(output_file *file) {
    char source[64];
    c_snprintf(source, sizeof source, "/proc/self/fd/%d", fileno(file->stream));
    file->temporary = temporary_path(file->target);
    return file->temporary && linkat(AT_FDCWD, source, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0;
}

static bool close_and_rename(output_file *file) {
    errno = EIO; // stands if an earlier write failed unnoticed
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return false;
    if (file->target && !file->temporary && !give_temporary_name(file))
        return false;
    FILE *stream = file->stream;
    file->stream = NULL;
    if (fclose(stream) != 0 || (file->target && rename(file->temporary, file->target) != 0))
        return false;
    free(file->temporary);
    file->temporary = NULL;
    return true;
}

wg_status output_commit(output_file *file, wg_error *error) {
    const wg_status status = close_and_rename(file) ? WG_OK : fail_write(file->path, errno, error);
    output_discard(file);
    return status;
}

void output_discard(output_file *file) {
    if (file->stream)
        (void)fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    free(file->temporary);
    free(file->target);
    free(file->path);
    *file = (output_file){0};
}

wg_status output_finish(output_file *file, wg_status status, wg_error *error) {
    if (status == WG_OK)
        return output_commit(file, error);
    output_discard(file);
    return status;
}

wg_status file_write(const char *path, const void *bytes, size_t count, wg_error *error) {
    output_file file;
    TRY(output_open(&file, path, error));
    return output_finish(&file, output_write(&file, bytes, count, error), error);
}
