#include "core/select.h"

// Hoare's selection. Stopping at values equal to the pivot keeps it quick where many are alike.
double select_rank(double *values, size_t count, size_t rank) {
    const ptrdiff_t wanted = (ptrdiff_t)rank;
    for (ptrdiff_t first = 0, last = (ptrdiff_t)count - 1; first < last;) {
        const double pivot = values[first + (last - first) / 2];
        ptrdiff_t up = first;
        ptrdiff_t down = last;
        while (up <= down) {
            while (values[up] < pivot)
                up++;
            while (values[down] > pivot)
                down--;
            if (up <= down) {
                const double swapped = values[up];
                values[up++] = values[down];
                values[down--] = swapped;
            }
        }
        first = down < wanted ? up : first;
        last = wanted < up ? down : last;
    }
    return values[rank];
}
