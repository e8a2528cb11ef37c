#include "os/heap.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

// glibc has a heap for each thread, and shrinks one only from its end.
void heap_trim(void) {
#ifdef __GLIBC__
    (void)malloc_trim(0);
#endif
}
