// Bounds the work of one dispatch. A thread takes MOST_STEPS steps at most, and past the first few
// it draws on a budget that all share. One that must stop says so, and the host sees that it goes on.

// The beams are a depth for each square of pixels, before which no ray meets anything.
layout(binding = 1) buffer Work {
    RayControl control;
    float beams[];
};

uint steps_spent = 0, steps_allowed = STEPS_PER_GRANT;

bool may_take_step() {
    if (steps_spent >= MOST_STEPS)
        return false;
    if (steps_spent + step_weight() > steps_allowed) {
        uint grants = (step_weight() + STEPS_PER_GRANT - 1) / STEPS_PER_GRANT;
        if (atomicAdd(control.grants, grants) >= MOST_GRANTS)
            return false;
        steps_allowed = steps_spent + grants * STEPS_PER_GRANT;
    }
    steps_spent += step_weight();
    return true;
}
