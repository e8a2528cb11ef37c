#include "media/room.h"

#include "core/number.h"
#include "os/disk.h"
#include "os/files.h"

uint64_t output_room(const output_file *file) {
    if (stream_inspect(file->draft.stream).kind != FILE_REGULAR)
        return UINT64_MAX;
    const uint64_t space = disk_free_space(file->draft.stream);
    const uint64_t limit = disk_file_limit();
    return MIN(space, limit);
}

static const char *size_format(uint64_t bytes, char out[NUMBER_TEXT_SIZE]) {
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB"};
    double amount = (double)bytes / 1024;
    size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        amount /= 1024;
    c_snprintf(out, NUMBER_TEXT_SIZE, "%.1f %s", amount, units[unit]);
    return out;
}

wg_status output_require_room(const output_file *file, uint64_t bytes, wg_error *error) {
    const uint64_t room = output_room(file);
    if (bytes <= room)
        return WG_OK;
    char needed[NUMBER_TEXT_SIZE];
    char available[NUMBER_TEXT_SIZE];
    return fail_system(error,
                       "cannot write '%s': it needs about %s of space, and %s %s. Lower the resolution.",
                       file->path, size_format(bytes, needed),
                       room == disk_file_limit() ? "the file size limit (ulimit -f) is" : "the disk has only",
                       size_format(room, available));
}

void output_reserve(const output_file *file, uint64_t bytes) {
    if (file->draft.target)
        disk_reserve(file->draft.stream, bytes);
}
