#include "os/pages.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    HUGE_PAGE_SIZE = 2 << 20,
    PIPE_SIZE = 1 << 20 // the most that Linux grants by default
};

bool pages_create(pages *buffer, size_t size) {
    *buffer = (pages){0};
    if (size > HUGE_PAGE_SIZE)
        size = (size + HUGE_PAGE_SIZE - 1) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE;
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes == MAP_FAILED)
        return false;
#ifdef MADV_HUGEPAGE
    (void)madvise(bytes, size, MADV_HUGEPAGE);
#endif
    *buffer = (pages){.bytes = bytes, .size = size};
    return true;
}

void pages_destroy(pages *buffer) {
    if (buffer->bytes)
        munmap(buffer->bytes, buffer->size);
    *buffer = (pages){0};
}

// Lends pages to a pipe. Where that cannot be done it fails, and the caller copies them.
static ssize_t lend(int descriptor, const struct iovec *span) {
#ifdef __linux__
    const int pipe_size = fcntl(descriptor, F_GETPIPE_SZ);
    if (pipe_size > 0 && pipe_size < PIPE_SIZE)
        (void)fcntl(descriptor, F_SETPIPE_SZ, PIPE_SIZE);
    // On a descriptor that is open for reading only, vmsplice would read.
    if (pipe_size > 0 && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
        return vmsplice(descriptor, span, 1, 0);
#else
    (void)descriptor;
    (void)span;
#endif
    return -1;
}

bool pages_send(pages *buffer, size_t count, FILE *stream) {
    if (fflush(stream) != 0)
        return false;
    const int descriptor = fileno(stream);
    for (size_t done = 0; done < count;) {
        const struct iovec rest = {.iov_base = (char *)buffer->bytes + done, .iov_len = count - done};
        ssize_t sent = lend(descriptor, &rest);
        buffer->lent |= sent > 0;
        if (sent < 0)
            sent = write(descriptor, rest.iov_base, rest.iov_len);
        if (sent >= 0)
            done += (size_t)sent;
        else if (errno == EAGAIN)
            (void)poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

// Nothing tells when the last reader is done with lent pages: it may have passed them on to another pipe.
// So they are given up for good, and fresh ones take their place.
void pages_reclaim(pages *buffer) {
    if (!buffer->lent)
        return;
    buffer->lent = false;
    (void)madvise(buffer->bytes, buffer->size, MADV_DONTNEED);
#ifdef MADV_POPULATE_WRITE
    (void)madvise(buffer->bytes, buffer->size, MADV_POPULATE_WRITE);
#endif
}
