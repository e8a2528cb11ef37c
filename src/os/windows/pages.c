// Windows's pipes always copy, so nothing is ever lent.
#include "os/pages.h"

#include "os/windows/system.h"

enum { LARGEST_WRITE = 16 << 20 };

bool pages_create(pages *buffer, size_t size) {
    void *bytes = VirtualAlloc(NULL, size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
    *buffer = (pages){.bytes = bytes, .size = bytes ? size : 0};
    return bytes != NULL;
}

void pages_destroy(pages *buffer) {
    if (buffer->bytes)
        VirtualFree(buffer->bytes, 0, MEM_RELEASE);
    *buffer = (pages){0};
}

bool pages_send(pages *buffer, size_t count, FILE *stream) {
    if (fflush(stream) != 0)
        return false;
    DWORD sent = 0;
    for (size_t done = 0; done < count; done += sent) {
        const DWORD piece = count - done < LARGEST_WRITE ? (DWORD)(count - done) : LARGEST_WRITE;
        if (!WriteFile(stream_handle(stream), (char *)buffer->bytes + done, piece, &sent, NULL))
            return fail_with_last_error();
    }
    return true;
}

void pages_reclaim(pages *buffer) {
    (void)buffer;
}
