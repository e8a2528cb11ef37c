#include "os/draft.h"

#include "os/draft_name.h"
#include "os/draft_system.h"
#include "os/files.h"
#include "os/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, NAME_SIZE = 64 };

// The descriptor that a path such as /dev/fd/1 stands for, or -1.
static int named_descriptor(const char *path) {
    const char *name = path_name(path);
    if (!name[0] || strlen(name) > 9 || name[strspn(name, "0123456789")])
        return -1;
    char *folder = path_beside(path, ".");
    const file_info found = folder ? file_inspect(folder) : (file_info){0};
    free(folder);
    const bool is_ours = file_is_same(found, file_inspect("/dev/fd")) ||
                         file_is_same(found, file_inspect("/proc/self/fd")) ||
                         file_is_same(found, file_inspect("/proc/thread-self/fd"));
    return is_ours ? (int)strtol(name, NULL, 10) : -1;
}

// Unlike realpath, this stops at a descriptor, and reaches a target that does not exist yet.
static char *follow_links(const char *path) {
    char *here = strdup(path);
    for (int links = 0; here && links < MAX_LINKS; links++) {
        char content[PATH_MAX] = {0};
        if (named_descriptor(here) >= 0 || readlink(here, content, sizeof content - 1) < 0)
            return here;
        char *next = path_beside(here, content);
        free(here);
        here = next;
    }
    errno = here ? ELOOP : ENOMEM;
    free(here);
    return NULL;
}

static int open_nameless(const char *target) {
    int descriptor = -1;
#ifdef O_TMPFILE
    // Giving it a name later goes through /proc.
    char *folder = file_exists("/proc/self/fd") ? path_beside(target, ".") : NULL;
    if (folder)
        descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    free(folder);
#else
    (void)target;
#endif
    return descriptor;
}

static int open_replacement(draft *file, const struct stat *older) {
    if (older && access(file->target, W_OK) != 0)
        return -1;
    int descriptor = open_nameless(file->target);
    file->temporary = descriptor < 0 ? draft_name(file->target) : NULL;
    if (file->temporary)
        descriptor = open(file->temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor >= 0 && older)
        (void)fchmod(descriptor, older->st_mode & 0777);
    return descriptor;
}

// The copy shares the descriptor's place in its file, and whether it appends.
static int copy_descriptor(int descriptor) {
    return fflush(stdout) == 0 ? fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1) : -1;
}

static int open_descriptor(draft *file, const char *path) {
    if (strcmp(path, "-") == 0)
        return copy_descriptor(STDOUT_FILENO);
    char *target = follow_links(path);
    if (!target)
        return -1;
    const int descriptor = named_descriptor(target);
    struct stat older;
    const bool exists = stat(path, &older) == 0;
    if (descriptor < 0 && (exists ? S_ISREG(older.st_mode) : errno == ENOENT && path[0])) {
        file->target = target;
        return open_replacement(file, exists ? &older : NULL);
    }
    free(target);
    return descriptor >= 0 ? copy_descriptor(descriptor) : open(path, O_WRONLY | O_CLOEXEC);
}

static bool open_stream(draft *file, int descriptor) {
    if (descriptor < 0)
        return false;
    file->stream = fdopen(descriptor, "wb");
    if (file->stream)
        return true;
    const int cause = errno == EINVAL ? EBADF : errno; // it is open for reading only
    close(descriptor);
    errno = cause;
    return false;
}

bool draft_open(draft *file, const char *path) {
    *file = (draft){0};
    return open_stream(file, open_descriptor(file, path));
}

bool draft_open_scratch(draft *file) {
    *file = (draft){0};
    const char *folder = getenv("TMPDIR");
    char *target = NULL;
    if (asprintf(&target, "%s/scratch", folder && folder[0] ? folder : "/tmp") < 0)
        return false;
    file->target = target;
    return open_stream(file, open_replacement(file, NULL));
}

// A link cannot replace a file, so the nameless file first gets a temporary name.
bool draft_ensure_temporary(draft *file) {
    if (file->temporary)
        return true;
    char source[NAME_SIZE];
    (void)snprintf(source, sizeof source, "/proc/self/fd/%d", fileno(file->stream));
    file->temporary = draft_name(file->target);
    return file->temporary && linkat(AT_FDCWD, source, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0;
}

bool draft_replace_target(const draft *file) {
    return rename(file->temporary, file->target) == 0;
}
