#include "os/path.h"

#include "os/windows/system.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static bool has_drive(const char *path) {
    const char letter = (char)(path[0] | 0x20);
    return letter >= 'a' && letter <= 'z' && path[1] == ':';
}

const char *path_name(const char *path) {
    const char *name = has_drive(path) ? path + 2 : path;
    for (const char *next = strpbrk(name, "/\\"); next; next = strpbrk(name, "/\\"))
        name = next + 1;
    return name;
}

// \a and C:a depend on the current drive or folder, but they cannot follow another folder either.
bool path_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || has_drive(path);
}

bool path_names_match(const char *a, const char *b) {
    wchar_t *first = wide_from_utf8(a);
    wchar_t *second = wide_from_utf8(b);
    const bool match = first && second && CompareStringOrdinal(first, -1, second, -1, TRUE) == CSTR_EQUAL;
    free(first);
    free(second);
    return match;
}

// \\?\C:\a becomes C:/a, and \\?\UNC\server\a becomes //server/a.
static char *usual_form(wchar_t *path) {
    if (wcsncmp(path, L"\\\\?\\UNC\\", 8) == 0) {
        path += 6;
        path[0] = L'/';
    } else if (wcsncmp(path, L"\\\\?\\", 4) == 0) {
        path += 4;
    }
    for (wchar_t *next = wcschr(path, L'\\'); next; next = wcschr(next, L'\\'))
        *next = L'/';
    return utf8_from_wide(path);
}

char *path_resolve(const char *path) {
    HANDLE handle = handle_open(path, 0, OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    wchar_t *found = handle_path(handle);
    CloseHandle(handle);
    // Some virtual drives cannot say where a file is.
    if (!found)
        found = wide_path(path);
    char *resolved = found ? usual_form(found) : NULL;
    free(found);
    return resolved;
}
