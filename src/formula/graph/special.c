#include "formula/graph/special.h"

#include "core/number.h"

// Derivatives raise an order past what can be typed, but not this far.
enum { HIGHEST_ORDER = 128 };

static bool is_order(double n) {
    return n >= 0 && n <= HIGHEST_ORDER && n == floor(n);
}

// ---- Gamma ----

static bool is_pole(double x) {
    return x <= 0 && x == floor(x);
}

double real_gamma(double x) {
    return is_pole(x) ? NAN : tgamma(x);
}

double reciprocal_gamma(double x) {
    return is_pole(x) ? 0 : 1 / tgamma(x);
}

// The C library's lgamma writes a global variable.
double log_gamma(double x) {
    if (fabs(x) < 170)
        return log(fabs(real_gamma(x)));
    if (x < 0)
        return is_pole(x) ? NAN : log(M_PI / fabs(sin(M_PI * remainder(x, 1)))) - log_gamma(1 - x);
    return (x - 0.5) * (log(x) - 1) + (log(2 * M_PI) - 1) / 2 + (1.0 / 12 - 1 / (360 * x * x)) / x;
}

double binomial(double n, double k) {
    const double factors = is_order(k) ? k : n >= 0 && is_order(n - k) ? n - k : -1;
    double product = 1;
    for (int j = 1; j <= factors; j++)
        product = product * (n - (j - 1)) / j;
    if (factors >= 0)
        return product;
    if (n >= 170 && k > -1 && n - k > -1)
        return exp(log_gamma(n + 1) - log_gamma(k + 1) - log_gamma(n - k + 1));
    const double larger = fmax(k, n - k);
    const double other = fmin(k, n - k);
    if (larger > 150 && other < -0.5 && !is_pole(other + 1)) // by reflection, so that nothing overflows
        return -real_gamma(n + 1) * sin(M_PI * remainder(other, 2)) / M_PI *
               exp(log_gamma(-other) - log_gamma(larger + 1));
    return is_pole(k + 1) || (is_pole(n - k + 1) && !is_pole(n + 1))
               ? 0
               : real_gamma(n + 1) * reciprocal_gamma(k + 1) * reciprocal_gamma(n - k + 1);
}

// ---- Bessel functions ----

// Hankel's expansion, for order 0 or 1 and x from 25 up.
static double bessel_far(int order, double x) {
    double sums[2] = {1, 0};
    double term = 1;
    for (int k = 1; k < 24 && fabs(term) > 1e-17; k++) {
        term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x) * (k % 2 ? 1 : -1);
        sums[k % 2] += term;
    }
    const double plus = sin(x) + cos(x);
    const double minus = sin(x) - cos(x);
    return (order ? sums[0] * minus + sums[1] * plus : sums[0] * plus - sums[1] * minus) / sqrt(M_PI * x);
}

// Miller's downward recurrence, on J_k k! / (x/2)^k so that nothing overflows. J_0 + 2 J_2 + 2 J_4 + ... = 1
// gives the scale.
static double bessel_near(int order, double x) {
    const double q = x * x / 4;
    double upper = 0;
    double value = 1;
    double wanted = 0;
    double evens = 0;
    for (int k = (int)(fmax(order, x) + 12 * cbrt(x)) + 12; k >= 0; k--) {
        const double step = q / ((k + 1) * (k + 2));
        const double next = value - step * upper;
        upper = value;
        value = next;
        evens = k % 2 ? evens : value + step * evens;
        wanted = k == order ? value : k < order ? wanted * x / (2 * (k + 1)) : 0;
    }
    return wanted / (2 * evens - value);
}

double bessel_j(double order, double x) {
    if (!is_order(fabs(order)) || !isfinite(x))
        return NAN;
    const int n = (int)fabs(order);
    const double sign = n % 2 && (order < 0) != (x < 0) ? -1 : 1;
    x = fabs(x);
    if (x <= MAX(n, 25))
        return sign * bessel_near(n, x);
    double value = bessel_far(0, x);
    double next = n > 0 ? bessel_far(1, x) : 0;
    for (int k = 1; k <= n; k++) {
        const double after = 2 * k / x * next - value;
        value = next;
        next = after;
    }
    return sign * value;
}

// The function's phase is near sqrt(x^2 - n^2) - n acos(n/x). Newton's method finds where that puts the zero,
// and then the zero itself.
double bessel_j_zero(double order, double which) {
    const double n = fabs(order);
    const double phase = (which - 0.25) * M_PI;
    double x = phase + n * M_PI_2;
    for (int k = 0; k < 6; k++) {
        const double side = sqrt(x * x - n * n);
        x -= (side - n * acos(n / x) - phase) * x / side;
    }
    for (int k = 0; k < 4; k++) {
        const double value = bessel_j(n, x);
        x -= value / (n / x * value - bessel_j(n + 1, x));
    }
    return x;
}

// ---- Orthogonal polynomials ----

// With p_-1 = 0 and p_0 = 1: p_(k+1) = (slope x + offset) p_k - back p_(k-1).
typedef struct recurrence {
    double slope, offset, back;
} recurrence;

typedef recurrence family(double k, double parameter);

static recurrence hermite_family(double k, double parameter) {
    (void)parameter;
    return (recurrence){2, 0, 2 * k};
}

static recurrence laguerre_family(double k, double a) {
    return (recurrence){-1 / (k + 1), (2 * k + 1 + a) / (k + 1), (k + a) / (k + 1)};
}

static recurrence gegenbauer_family(double k, double a) {
    return (recurrence){2 * (k + a) / (k + 1), 0, (k + 2 * a - 1) / (k + 1)};
}

static double polynomial(family *terms, double degree, double parameter, double x) {
    if (!is_order(degree))
        return NAN;
    double before = 0;
    double value = 1;
    for (int k = 0; k < degree; k++) {
        const recurrence r = terms(k, parameter);
        const double next = (r.slope * x + r.offset) * value - r.back * before;
        before = value;
        value = next;
    }
    return value;
}

// The roots are the eigenvalues of the recurrence's tridiagonal matrix. Its negative pivots count those below
// x, so bisection finds any one.
static double root(family *terms, double degree, double parameter, double which) {
    if (!is_order(degree))
        return NAN;
    double diagonal[HIGHEST_ORDER];
    double coupling[HIGHEST_ORDER]; // the squares of the entries beside it
    double high = 0;
    for (int k = 0; k < degree; k++) {
        const recurrence r = terms(k, parameter);
        diagonal[k] = r.offset == 0 ? 0 : -r.offset / r.slope;
        coupling[k] = k == 0 || r.back == 0 ? 0 : r.back / (r.slope * terms(k - 1, parameter).slope);
        high = fmax(high, fabs(diagonal[k]) + 2 * sqrt(coupling[k]) + 1);
    }
    double low = -2 * high;
    high *= 2;
    for (int halving = 0; halving < 64; halving++) {
        const double x = (low + high) / 2;
        double pivot = 1;
        int below = 0;
        for (int k = 0; k < degree; k++) {
            pivot = diagonal[k] - x - coupling[k] / pivot;
            pivot = pivot == 0 ? -1e-300 : pivot;
            below += pivot < 0;
        }
        *(below >= which ? &high : &low) = x;
    }
    return high;
}

double hermite(double degree, double x) {
    return polynomial(hermite_family, degree, 0, x);
}

double laguerre(double degree, double parameter, double x) {
    return polynomial(laguerre_family, degree, parameter, x);
}

double gegenbauer(double degree, double parameter, double x) {
    return polynomial(gegenbauer_family, degree, parameter, x);
}

double hermite_root(double degree, double parameter, double which) {
    return root(hermite_family, degree, parameter, which);
}

double laguerre_root(double degree, double parameter, double which) {
    return root(laguerre_family, degree, parameter, which);
}

double gegenbauer_root(double degree, double parameter, double which) {
    return root(gegenbauer_family, degree, parameter, which);
}
