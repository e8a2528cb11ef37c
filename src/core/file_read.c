#include "core/file.h"

#include "core/number.h"
#include "core/strings.h"
#include "os/files.h"

#include <errno.h>
#include <string.h>

static wg_status fail_too_long(const char *path, const char *kind, size_t limit, wg_error *error) {
    const size_t mebibyte = (size_t)1 << 20;
    if (limit % mebibyte == 0)
        return fail_input(error, "%s '%s' is larger than the limit of %zu MiB", kind, path, limit / mebibyte);
    return fail_input(error, "%s '%s' is larger than the limit of %zu bytes", kind, path, limit);
}

wg_status file_read(const char *path, const char *kind, size_t limit, text *out, wg_error *error) {
    const file_info found = file_inspect(path);
    if (found.kind == FILE_REGULAR && found.size > limit)
        return fail_too_long(path, kind, limit, error);
    FILE *stream = file_open_to_read(path);
    if (!stream)
        return fail_input(error, "cannot read %s '%s': %s", kind, path, strerror(errno));
    char chunk[16384];
    size_t total = 0;
    for (size_t count = sizeof chunk; count == sizeof chunk && total <= limit && !out->failed;
         total += count) {
        count = fread(chunk, 1, sizeof chunk, stream);
        text_add_bytes(out, chunk, count);
    }
    const int cause = ferror(stream) ? errno : 0;
    (void)fclose(stream);
    if (cause)
        return fail_input(error, "cannot read %s '%s': %s", kind, path, strerror(cause));
    return total > limit ? fail_too_long(path, kind, limit, error) : text_check(out, error);
}

wg_status file_read_text(const char *path, const char *kind, size_t limit, text *out, wg_error *error) {
    text bytes = {0};
    wg_status status = file_read(path, kind, limit, &bytes, error);
    if (status == WG_OK) {
        status = text_decode(out, bytes.data, bytes.length, error);
        if (status != WG_OK)
            error_prefix(error, "%s '%s': ", kind, path);
    }
    text_free(&bytes);
    return status;
}

wg_status file_refuse_stream(const char *path, const char *kind, wg_error *error) {
    const file_kind found = file_inspect(path).kind;
    if (found != FILE_PIPE && found != FILE_DEVICE)
        return WG_OK;
    return fail_input(error, "cannot read %s '%s': it is a %s, and must be an ordinary file", kind, path,
                      found == FILE_PIPE ? "pipe" : "device");
}

bool path_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path);
    const size_t wanted = strlen(extension);
    return length >= wanted && caseless_equal(path + length - wanted, extension);
}
