#include "os/environment.h"

#include "os/files.h"
#include "os/path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>
#define USUAL_CACHE "/Library/Caches"
#else
#define USUAL_CACHE "/.cache"
#endif

char *environment_get(const char *name) {
    const char *value = getenv(name);
    return value ? strdup(value) : NULL;
}

bool environment_set(const char *name, const char *value) {
    return (value ? setenv(name, value, 1) : unsetenv(name)) == 0;
}

char *path_own_program(void) {
#ifdef __APPLE__
    char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? path_resolve(path) : NULL;
#else
    return path_resolve("/proc/self/exe");
#endif
}

// A relative path counts as none.
static const char *folder_in_variable(const char *name) {
    const char *value = getenv(name);
    return value && path_is_absolute(value) ? value : NULL;
}

static char *join(const char *start, const char *end) {
    char *joined = NULL;
    return asprintf(&joined, "%s%s", start, end) < 0 ? NULL : joined;
}

char *path_cache_folder(void) {
    const char *chosen = folder_in_variable("XDG_CACHE_HOME");
    const char *home = folder_in_variable("HOME");
    errno = ENOENT;
    return chosen ? strdup(chosen) : home ? join(home, USUAL_CACHE) : NULL;
}

char *path_find_font(const char *name) {
    static const char *const folders[] = {"/usr/share/fonts/truetype/dejavu",
                                          "/usr/share/fonts/dejavu-sans-fonts",
                                          "/usr/share/fonts/dejavu-sans-mono-fonts",
                                          "/usr/share/fonts/dejavu",
                                          "/usr/share/fonts/TTF",
                                          "/usr/share/fonts/truetype",
                                          "/usr/local/share/fonts/dejavu",
                                          "/Library/Fonts"};
    for (size_t k = 0; k < sizeof folders / sizeof *folders; k++) {
        char *path = NULL;
        if (asprintf(&path, "%s/%s", folders[k], name) < 0)
            return NULL;
        if (file_is_readable(path))
            return path;
        free(path);
    }
    return NULL;
}

bool folder_make(const char *path) {
    char *start = strdup(path);
    if (!start)
        return false;
    for (char *slash = strchr(start, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(start, S_IRWXU);
        *slash = '/';
    }
    free(start);
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST;
}

char *folder_make_temporary(void) {
    const char *chosen = folder_in_variable("TMPDIR");
    char *path = join(chosen ? chosen : "/tmp", "/wavegrid-XXXXXX");
    if (path && mkdtemp(path))
        return path;
    free(path);
    return NULL;
}

void folder_remove(const char *path) {
    (void)rmdir(path);
}
