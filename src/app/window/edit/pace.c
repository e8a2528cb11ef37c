#include "app/window/edit/pace.h"

#include <math.h>

// Input waits while steps run.
static const double seconds_for_steps = 0.04;

double pace_allow(pace *pace, double seconds, double dt) {
    const double most = fmax(1, floor(pace->most_steps)) * dt;
    pace->is_behind = seconds > most;
    return fmax(0, fmin(seconds, most));
}

// It grows only twofold, since a few steps say little about many.
void pace_learn(pace *pace, double steps, double seconds) {
    if (steps > 0)
        pace->most_steps =
            fmin(steps * seconds_for_steps / fmax(seconds, 1e-9), 2 * fmax(steps, pace->most_steps));
}
