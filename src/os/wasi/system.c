// What the scene's code needs of this folder in WebAssembly. A page has no files, so a path stays as it was
// written.
#include "os/encoding.h"
#include "os/path.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_absolute(const char *path) {
    (void)path;
    return true;
}

char *path_beside(const char *path, const char *name) {
    (void)path;
    return path_resolve(name);
}

char *path_resolve(const char *path) {
    char *copy = malloc(strlen(path) + 1);
    return copy ? memcpy(copy, path, strlen(path) + 1) : NULL;
}

// Strings come from the script, and so are UTF-8. iconv would bring 100 KB of other encodings.
decoder *decoder_open(const char *encoding) {
    static mbstate_t state;
    return strcmp(encoding, "UTF-8") == 0 && setlocale(LC_CTYPE, "C.UTF-8") ? (decoder *)&state : NULL;
}

void decoder_close(decoder *decoder) {
    memset(decoder, 0, sizeof(mbstate_t));
}

size_t decoder_read(decoder *decoder, const char **next, const char *end, uint32_t *out, size_t capacity) {
    const size_t left = (size_t)(end - *next);
    wchar_t found = 0;
    const size_t taken = mbrtowc(&found, *next, left, (mbstate_t *)decoder);
    decoder_close(decoder);
    if (taken > left || capacity == 0)
        return 0;
    *next += taken ? taken : 1;
    *out = (uint32_t)found;
    return 1;
}
