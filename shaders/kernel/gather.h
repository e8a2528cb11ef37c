// The push constants of sim_gather.comp. C and GLSL both read this file.
#ifndef KERNEL_GATHER_H
#define KERNEL_GATHER_H

#ifdef VULKAN
#include "shared.h"
#else
#include "shaders/shared.h"
#endif

#define GATHER_POINTS 0
#define GATHER_HEIGHTS_ALONG_Y 1
#define GATHER_HEIGHTS_ALONG_Z 2
#define GATHER_IMAGE 3

// Up to four numbers in each element of a buffer. Places are in bytes.
SHARED_STRUCT(GatherField) {
    uint4 offsets; // in the first element
    uint stride, count;
    uint encoding, bytes; // of each number, as in numbers.h
};

SHARED_STRUCT(GatherPass) {
    GatherField shown, paint; // a paint with no numbers is none
    uint kind;
    uint columns, rows; // of the points
    uint width;         // the columns that have elements
    uint count, is_counted;
};

#endif
