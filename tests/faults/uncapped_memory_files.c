// Preloaded, this lets a file in memory grow past the soft limit on the size of files. Newer lavapipes keep
// device memory in one, and crash if it cannot grow.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header's names are reserved.
int ftruncate64(int file, off64_t size) {
    struct rlimit limit;
    if (fcntl(file, F_GET_SEALS) < 0 || getrlimit(RLIMIT_FSIZE, &limit) != 0)
        return (int)syscall(SYS_ftruncate, file, size);
    (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
    const int result = (int)syscall(SYS_ftruncate, file, size);
    (void)setrlimit(RLIMIT_FSIZE, &limit);
    return result;
}
