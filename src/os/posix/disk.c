#include "os/disk.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

uint64_t disk_free_space(FILE *stream) {
    struct statvfs disk;
    // Some network file systems report no blocks at all.
    if (fstatvfs(fileno(stream), &disk) != 0 || disk.f_blocks == 0)
        return UINT64_MAX;
    return (uint64_t)disk.f_bavail * disk.f_frsize;
}

uint64_t disk_file_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return UINT64_MAX;
    return limit.rlim_cur;
}

void disk_reserve(FILE *stream, uint64_t bytes) {
#ifdef FALLOC_FL_KEEP_SIZE
    // If the space is really missing, a write will say so.
    (void)fallocate(fileno(stream), FALLOC_FL_KEEP_SIZE, 0, (off_t)bytes);
#else
    (void)stream;
    (void)bytes;
#endif
}
