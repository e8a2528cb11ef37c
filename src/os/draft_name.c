#include "os/draft_name.h"

#include "os/clock.h"
#include "os/path.h"
#include "os/process.h"

#include <stdatomic.h>

// The time tells apart processes that have the same number, as in containers that share a folder.
char *draft_name(const char *target) {
    static atomic_uint count;
    char name[64];
    (void)snprintf(name, sizeof name, ".wavegrid-%ld-%llx-%u.tmp", process_own_id(),
                   (unsigned long long)(clock_seconds() * 1e9), atomic_fetch_add(&count, 1));
    return path_beside(target, name);
}
