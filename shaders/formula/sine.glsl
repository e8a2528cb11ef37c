// A sine that is accurate on every driver. Vulkan promises only 11 bits of its own, and only near zero.
#ifndef FORMULA_SINE_GLSL
#define FORMULA_SINE_GLSL

// sin(pi r) for r from -1/2 to 1/2: the minimax polynomial of degree 9, rounded so that the peaks are exact.
float sin_pi_central(const float r) {
    precise float s = r * r;
    precise float tail = fma(fma(0.077660844, s, -0.5982983), s, 2.5500777);
    precise float sine = r * fma(fma(tail, s, -5.1677103), s, 3.1415927);
    return sine;
}

// sin(pi x), within 2e-7 for every x. Counting in half turns makes the reduction exact.
float sin_pi(const float x) {
    // Take off whole turns, which leaves -1 to 1. Then mirror about the two peaks, which leaves -1/2 to 1/2.
    precise float turn = fma(roundEven(0.5 * x), -2.0, x);
    precise float r = max(min(turn, 1.0 - turn), -1.0 - turn);
    return sin_pi_central(r);
}

#endif
