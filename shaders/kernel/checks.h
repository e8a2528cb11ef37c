// The words of the buffer in which a guarded kernel reports on itself. C and GLSL both read this file.
#ifndef KERNEL_CHECKS_H
#define KERNEL_CHECKS_H

#define CHECK_PROBE_TRIPS 0 // from the host, so that the compiler cannot unroll the probe
#define CHECK_CUT_THREADS 1 // threads whose loops the driver ended early
#define CHECK_IMAGE_WIDTH 2
#define CHECK_IMAGE_HEIGHT 3
#define CHECK_FIRST_SLOT 4

// Then comes a slot for each variable, and one for shared memory.
#define SLOT_MARKS 0 // from the host: the word where the variable's marks start, a bit for each element
#define SLOT_WRITTEN_WHOLE 1
#define SLOT_WRITES_PAST 2
#define SLOT_FURTHEST 3          // the greatest index among those writes
#define SLOT_INNER_WRITES_PAST 4 // past the end of an array inside an element
#define SLOT_READS_PAST 5
#define SLOT_WORDS 6

#define CHECK_SLOT(index) (CHECK_FIRST_SLOT + SLOT_WORDS * (index))

#endif
