// Medians and other ranks, without the cost of sorting.
#pragma once

#include <stddef.h>

// The value that would stand at `rank` if the values were sorted. It reorders them. None may be NaN.
double select_rank(double *values, size_t count, size_t rank);

// For qsort and bsearch.
static inline int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}
