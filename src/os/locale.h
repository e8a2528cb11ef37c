// Putting the calling thread in the "C" locale for a moment. The program that links the library may have
// chosen one with a decimal comma.
#pragma once

#ifdef __wasi__

// WebAssembly has no other locale, so the code that reads formulas needs no more of os/ than this header.
static inline void *locale_enter_c(void) {
    return 0;
}

static inline void locale_restore(void *previous) {
    (void)previous;
}

#else

void *locale_enter_c(void);
void locale_restore(void *previous);

#endif
