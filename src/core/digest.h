// A quick hash of long runs of bytes, to name them or to notice damage. It is no defence against forgery.
#pragma once

#include "core/number.h"

static inline uint64_t digest(uint64_t seed, const void *bytes, size_t count) {
    uint64_t hash = hash64(seed ^ hash64(count));
    size_t done = 0;
    for (uint64_t word = 0; done + sizeof word <= count; done += sizeof word) {
        memcpy(&word, (const char *)bytes + done, sizeof word);
        hash = hash64(hash ^ word);
    }
    return done < count ? hash_bytes(hash, (const char *)bytes + done, count - done) : hash;
}
