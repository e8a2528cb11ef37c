#include "media/room.h"

#include "core/number.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

static bool is_on_disk(const output_file *file) {
    struct stat kind;
    return fstat(fileno(file->stream), &kind) == 0 && S_ISREG(kind.st_mode);
}

static uint64_t free_space(const output_file *file) {
    struct statvfs disk;
    // Some network file systems report no blocks at all.
    if (fstatvfs(fileno(file->stream), &disk) != 0 || disk.f_blocks == 0)
        return UINT64_MAX;
    return (uint64_t)disk.f_bavail * disk.f_frsize;
}

static uint64_t size_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return UINT64_MAX;
    return limit.rlim_cur;
}

uint64_t output_room(const output_file *file) {
    if (!is_on_disk(file))
        return UINT64_MAX;
    const uint64_t space = free_space(file);
    const uint64_t limit = size_limit();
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
    return fail_system(error, "cannot write '%s': it needs about %s of space, and %s %s. Lower --resolution.",
                       file->path, size_format(bytes, needed),
                       room == size_limit() ? "the file size limit (ulimit -f) is" : "the disk has only",
                       size_format(room, available));
}

void output_reserve(const output_file *file, uint64_t bytes) {
#ifdef FALLOC_FL_KEEP_SIZE
    // Not every file system can. If the space is really missing, a write will say so.
    if (file->target)
        (void)fallocate(fileno(file->stream), FALLOC_FL_KEEP_SIZE, 0, (off_t)bytes);
#endif
}
