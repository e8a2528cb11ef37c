#include "scene/figure/ticks.h"

#include <math.h>

static double round_step(double size) {
    const double power = pow(10, floor(log10(size / 6.5)));
    const double wanted = size / 6.5 / power;
    return power * (wanted <= 1 ? 1 : wanted <= 2 ? 2 : wanted <= 5 ? 5 : 10);
}

// With just the digits that tell neighbours apart, and an exponent only for the very large and small.
static void write_label(char label[NUMBER_TEXT_SIZE], double value, double step) {
    const int digits = (int)fmin(floor(log10(fmax(fabs(value), step))) - floor(log10(step) + 1e-9) + 1, 15);
    c_snprintf(label, NUMBER_TEXT_SIZE, "%.*g", step >= 1e5 ? MAX(digits, 1) : MAX(digits, 7), value);
    char *exponent = strchr(label, 'e');
    if (!exponent)
        return;
    char *sign_end = exponent + 1 + (exponent[1] == '-');
    const char *rest = sign_end + strspn(sign_end, "+0");
    memmove(sign_end, rest, strlen(rest) + 1);
}

ticks ticks_between(double lower, double upper) {
    ticks found = {0};
    if (!(upper > lower)) {
        found.values[found.count++] = lower;
        write_label(found.labels[0], lower, lower != 0 ? fabs(lower) * 1e-3 : 1);
        return found;
    }
    const double step = round_step(upper - lower);
    const double first = ceil(lower / step - 1e-6);
    for (; found.count < MAX_TICKS && first + (double)found.count <= upper / step + 1e-6; found.count++) {
        // Adding zero turns -0 into 0.
        found.values[found.count] = (first + (double)found.count) * step + 0.0;
        write_label(found.labels[found.count], found.values[found.count], step);
    }
    return found;
}
