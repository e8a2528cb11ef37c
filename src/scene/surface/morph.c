#include "scene/surface/morph.h"

#include "core/number.h"

#include <math.h>

static uint64_t random_at(const morph *morph, int64_t turn) {
    return hash64(hash64(morph->seed) + (uint64_t)turn);
}

static size_t free_pick(const morph *morph, int64_t turn) {
    return turn == 0 ? morph->first : random_at(morph, turn) % BASIC_FUNCTIONS;
}

// Even turns pick freely and odd turns avoid both neighbours, so no turn needs the whole history before it.
static size_t random_pick(const morph *morph, int64_t turn) {
    if (turn % 2 == 0)
        return free_pick(morph, turn);
    const size_t before = free_pick(morph, turn - 1);
    const size_t after = free_pick(morph, turn + 1);
    size_t allowed[BASIC_FUNCTIONS] = {0};
    size_t count = 0;
    for (size_t k = 0; k < BASIC_FUNCTIONS; k++)
        if (k != before && k != after)
            allowed[count++] = k;
    return allowed[random_at(morph, turn) % MAX(count, 1)];
}

static size_t function_at(const morph *morph, int64_t turn) {
    if (morph->order == WG_MORPH_RANDOM)
        return random_pick(morph, turn);
    return (morph->first + (size_t)(turn % BASIC_FUNCTIONS + BASIC_FUNCTIONS)) % BASIC_FUNCTIONS;
}

void morph_weights(const morph *morph, double time, double weights[BASIC_FUNCTIONS]) {
    for (size_t k = 0; k < BASIC_FUNCTIONS; k++)
        weights[k] = 0;
    if (morph->order == WG_MORPH_OFF) {
        weights[0] = 1;
        return;
    }
    const double period = morph->hold + morph->transition;
    const double turns = floor(time / period);
    const double moving = time - turns * period - morph->hold;
    const double progress = moving > 0 && morph->transition > 0 ? fmin(moving / morph->transition, 1) : 0;
    const double blend = progress * progress * (3 - 2 * progress);
    const int64_t turn = isfinite(turns) ? (int64_t)fmod(turns, 1e15) : 0;
    weights[function_at(morph, turn)] = 1 - blend;
    weights[function_at(morph, turn + 1)] = blend;
}
