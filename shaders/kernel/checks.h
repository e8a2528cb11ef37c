// The words of the buffer in which a guarded kernel reports on itself. C and GLSL both read this file.
#ifndef KERNEL_CHECKS_H
#define KERNEL_CHECKS_H

#define CHECK_PROBE_TRIPS 0 // from the host, so that the compiler cannot unroll the probe
#define CHECK_CUT_THREADS 1 // threads whose loops the driver ended early
#define CHECK_IMAGE_WIDTH 2
#define CHECK_IMAGE_HEIGHT 3
#define CHECK_BUDGET 4  // from the host: how long a thread may loop, in units of the clock
#define CHECK_STOPPED 5 // 1 + the site of the loop that ran past it
#define CHECK_LOG_START 6
#define CHECK_LOG_CAPACITY 7 // a record that starts within this many words is whole
#define CHECK_LOG_USED 8
#define CHECK_LOG_OVERFLOWED 9
#define CHECK_FIRST_SLOT 10

#define CLOCK_SHIFT 10 // a unit of the clock is 1,024 of the device's ticks

// Then comes a slot for each variable, and one for shared memory.
#define SLOT_MARKS 0 // from the host: the word where the variable's marks start, a bit for each element
#define SLOT_WRITTEN_WHOLE 1
#define SLOT_WRITES_PAST 2
#define SLOT_FURTHEST 3          // the greatest index among those writes
#define SLOT_INNER_WRITES_PAST 4 // past the end of an array inside an element
#define SLOT_READS_PAST 5
#define SLOT_WORDS 6

#define CHECK_SLOT(index) (CHECK_FIRST_SLOT + SLOT_WORDS * (index))

// The log comes last. Each record has a head, and then the words that its site calls for.
#define RECORD_SITE 0
#define RECORD_GROUP 1  // counted with x changing fastest
#define RECORD_THREAD 2 // likewise, within the group
#define RECORD_HEAD_WORDS 3

#define ACCESS_ADDRESS 0
#define ACCESS_EPOCH 1 // grows with each barrier that the thread passes
#define ACCESS_WORDS 2

#endif
