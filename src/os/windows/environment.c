#include "os/environment.h"

#include "os/clock.h"
#include "os/files.h"
#include "os/path.h"
#include "os/windows/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

char *environment_get(const char *name) {
    wchar_t *wide_name = wide_from_utf8(name);
    const wchar_t *value = wide_name ? _wgetenv(wide_name) : NULL;
    free(wide_name);
    return value ? utf8_from_wide(value) : NULL;
}

// An empty value removes the variable.
bool environment_set(const char *name, const char *value) {
    wchar_t *wide_name = wide_from_utf8(name);
    wchar_t *wide_value = wide_from_utf8(value ? value : "");
    const bool is_set = wide_name && wide_value && _wputenv_s(wide_name, wide_value) == 0;
    free(wide_name);
    free(wide_value);
    return is_set;
}

char *path_own_program(void) {
    wchar_t *wide = calloc(LONGEST_PATH, sizeof *wide);
    char *path = wide && GetModuleFileNameW(NULL, wide, LONGEST_PATH) ? utf8_from_wide(wide) : NULL;
    free(wide);
    return path;
}

char *path_beside_program(const char *name) {
    char *program = path_own_program();
    char *path = program ? path_beside(program, name) : NULL;
    free(program);
    return path;
}

// Windows has no DejaVu, so the program brings it along.
char *path_find_font(const char *name) {
    char *folder = path_beside_program("fonts/");
    char *path = folder ? path_beside(folder, name) : NULL;
    free(folder);
    if (path && file_is_readable(path))
        return path;
    free(path);
    return NULL;
}

char *path_cache_folder(void) {
    errno = ENOENT;
    return environment_get("LOCALAPPDATA");
}

char *path_in_temporary_folder(const char *name) {
    wchar_t wide[MAX_PATH + 1];
    char *folder = GetTempPathW(MAX_PATH + 1, wide) || fail_with_last_error() ? utf8_from_wide(wide) : NULL;
    char *path = folder ? path_beside(folder, name) : NULL;
    free(folder);
    return path;
}

// It takes the rights of the folder above, and the user's own folders are private.
static bool create_folder(const char *path) {
    wchar_t *wide = wide_path(path);
    const bool created = wide && (CreateDirectoryW(wide, NULL) || fail_with_last_error());
    free(wide);
    return created;
}

bool folder_make(const char *path) {
    if (create_folder(path) || errno == EEXIST)
        return true;
    char *above = errno == ENOENT ? _strdup(path) : NULL;
    const size_t length = (size_t)(path_name(path) - path);
    if (above && length > 0)
        above[length - 1] = '\0';
    const bool is_made =
        above && length > 0 && folder_make(above) && (create_folder(path) || errno == EEXIST);
    free(above);
    return is_made;
}

char *folder_make_temporary(void) {
    char name[64];
    (void)snprintf(name, sizeof name, "wavegrid-%lu-%.0f", GetCurrentProcessId(), 1e9 * clock_seconds());
    char *path = path_in_temporary_folder(name);
    if (path && create_folder(path))
        return path;
    free(path);
    return NULL;
}

void folder_remove(const char *path) {
    wchar_t *wide = wide_path(path);
    if (wide)
        RemoveDirectoryW(wide);
    free(wide);
}
