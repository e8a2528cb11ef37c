// How a number is held in a buffer or an image. C and GLSL both read this file.
#ifndef KERNEL_NUMBERS_H
#define KERNEL_NUMBERS_H

#define NUMBER_FLOAT 0
#define NUMBER_UNORM 1
#define NUMBER_SNORM 2
#define NUMBER_INT 3
#define NUMBER_UINT 4

#endif
