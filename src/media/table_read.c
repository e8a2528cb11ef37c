#include "media/table_read.h"

#include "core/file.h"
#include "core/file_notes.h"
#include "core/strings.h"
#include "media/csv_read.h"
#include "media/npy_read.h"

#include <string.h>

static wg_status decode(const char *path, const text *bytes, const table_desc *desc, table *out,
                        wg_error *error) {
    if (starts_with(text_string(bytes), "PK\x03\x04"))
        return fail_input(error,
                          "this is a zip archive, such as .xlsx or .npz; save one table as .csv or .npy");
    if (starts_with(text_string(bytes), NPY_MAGIC) || path_has_extension(path, ".npy"))
        return table_from_npy(bytes->data, bytes->length, desc, out, error);
    return table_from_csv(bytes->data, bytes->length, desc, out, error);
}

wg_status table_read(const char *path, const table_desc *desc, table *out, wg_error *error) {
    const size_t limit = (size_t)1 << 30;
    *out = (table){0};
    file_notes file = {path, desc->notes};
    const wg_notes notes = {note_with_path, &file};
    text bytes = {0};
    wg_status status = file_read(path, "data file", limit, &bytes, error);
    if (status == WG_OK) {
        status = decode(path, &bytes, &(table_desc){desc->columns, desc->whole_numbers, &notes}, out, error);
        if (status != WG_OK)
            error_prefix(error, "%s: ", path);
    }
    text_free(&bytes);
    return status;
}
