#include "core/file.h"

#include "core/strings.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static wg_status fail_write(const char *path, const char *cause, wg_error *error) {
    if (strcmp(path, "-") == 0)
        return fail_system(error, "cannot write to standard output: %s", cause);
    return fail_system(error, "cannot write '%s': %s", path, cause);
}

wg_status output_open(output_file *file, const char *path, wg_error *error) {
    *file = (output_file){.path = string_copy(path)};
    if (!file->path)
        return fail_memory(error);
    if (draft_open(&file->draft, path))
        return WG_OK;
    const wg_status status =
        fail_write(path, file->draft.refusal ? file->draft.refusal : strerror(errno), error);
    output_discard(file);
    return status;
}

wg_status output_write(output_file *file, const void *bytes, size_t count, wg_error *error) {
    if (count == 0 || fwrite(bytes, 1, count, file->draft.stream) == count)
        return WG_OK;
    return fail_write(file->path, strerror(errno), error);
}

wg_status output_commit(output_file *file, wg_error *error) {
    const wg_status status =
        draft_publish(&file->draft) ? WG_OK : fail_write(file->path, strerror(errno), error);
    output_discard(file);
    return status;
}

void output_discard(output_file *file) {
    draft_discard(&file->draft);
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
