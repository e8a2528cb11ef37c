// Runs one instruction of a tape: for a value, for a gradient, or for bounds. The cases are generated.
#include "formula/tape.h"

struct Instruction {
    uint code, result, a, b, c;
    vec3 constant;
};

Instruction decode(TapeInstruction stored, uint verdict) {
    uvec4 registers = uvec4(stored.word >> TAPE_CODE_BITS) >> uvec4(0, 1, 2, 3) * TAPE_REGISTER_BITS &
                      (1u << TAPE_REGISTER_BITS) - 1u;
    uint code = stored.word & (1u << TAPE_CODE_BITS) - 1u;
    vec3 constant = vec3(stored.constant[0], stored.constant[1], stored.constant[2]);
    bool is_kept = verdict == VERDICT_KEEP, is_constant = verdict == VERDICT_CONSTANT;
    return Instruction(is_kept ? code : is_constant ? TAPE_CONSTANT : TAPE_COPY, registers.x,
                       is_constant ? 0u : verdict == VERDICT_B ? registers.z : registers.y,
                       is_kept ? registers.z : 0u, is_kept ? registers.w : 0u, constant);
}

// ---- Values. A hole has the bits of a NaN. ----

float operate(uint code, float a, float b, float c, vec3 constant) {
    bool exists = all(bvec2(f_is_number(a, b), f_is_number(constant.x)));
    precise float r = code == TAPE_COPY ? a : constant.x;
    switch (code) { VALUE_CASES }
    return uintBitsToFloat(exists ? floatBitsToUint(r) : HOLE_BITS);
}

float value_registers[TAPE_REGISTERS];

void start_values(vec3 point) {
    value_registers[0] = point.x;
    value_registers[1] = point.y;
    value_registers[2] = point.z;
}

float run_for_value(Instruction i) {
    return value_registers[i.result] =
               operate(i.code, value_registers[i.a], value_registers[i.b], value_registers[i.c], i.constant);
}

// ---- Gradients, as (df/dx, df/dy, df/dz, f) ----

// From 1/2 up: three steps of the recurrence, and then the asymptotic series.
float digamma(float x) {
    float w = x + 3.0;
    return log(w) - (0.5 + (1.0 / 12.0 - 1.0 / (120.0 * w * w)) / w) / w - 1.0 / x - 1.0 / (x + 1.0) - 1.0 / (x + 2.0);
}

// Zero times anything is zero, so a branch that is not taken cannot spoil the result.
vec3 chain(float slope, vec3 gradient) {
    return mix(slope * gradient, vec3(0.0), slope == 0.0 ? bvec3(true) : equal(gradient, vec3(0.0)));
}

vec4 gradient_registers[TAPE_REGISTERS];

void start_gradients(vec3 point) {
    gradient_registers[0] = vec4(1.0, 0.0, 0.0, point.x);
    gradient_registers[1] = vec4(0.0, 1.0, 0.0, point.y);
    gradient_registers[2] = vec4(0.0, 0.0, 1.0, point.z);
}

vec4 run_for_gradient(Instruction i) {
    vec4 first = gradient_registers[i.a], second = gradient_registers[i.b];
    float a = first.w, b = second.w, c = gradient_registers[i.c].w;
    vec3 constant = i.constant;
    float r = operate(i.code, a, b, c, constant);
    vec2 slopes = vec2(i.code == TAPE_COPY, 0.0);
    switch (i.code) { SLOPE_CASES }
    return gradient_registers[i.result] = vec4(chain(slopes.x, first.xyz) + chain(slopes.y, second.xyz), r);
}

// ---- Bounds ----

const uint FORM_FLAGS = FORM_HOLE | FORM_JUMP | FORM_POLE;
const uint ONLY_HOLES = 8u;

struct Bound {
    Form form;
    uint state; // its flags, and ONLY_HOLES
};

bool may_exist(Bound x) {
    return (x.state & ONLY_HOLES) == 0u;
}

bool has_hole(Bound x) {
    return (x.state & (FORM_HOLE | ONLY_HOLES)) != 0u;
}

// Registers live in memory, so they keep no more than they must.
vec4 plane_registers[TAPE_REGISTERS];
vec2 range_registers[TAPE_REGISTERS];
#ifdef FORM_ALONG_LINE
Bound load_bound(uint index) {
    vec4 kept = plane_registers[index];
    return Bound(Form(vec4(kept.xy, 0.0, kept.w), range_registers[index]), floatBitsToUint(kept.z));
}

void store_bound(uint index, Bound x) {
    plane_registers[index] = vec4(x.form.plane.xy, uintBitsToFloat(x.state), x.form.plane.w);
    range_registers[index] = x.form.range;
}
#else
uint state_registers[TAPE_REGISTERS];

Bound load_bound(uint index) {
    return Bound(Form(plane_registers[index], range_registers[index]), state_registers[index]);
}

void store_bound(uint index, Bound x) {
    plane_registers[index] = x.form.plane;
    range_registers[index] = x.form.range;
    state_registers[index] = x.state;
}
#endif

void start_bounds(vec4 x, vec4 y, vec4 z) {
    store_bound(0u, Bound(form_variable(x), 0u));
    store_bound(1u, Bound(form_variable(y), 0u));
    store_bound(2u, Bound(form_variable(z), 0u));
}

Bound run_for_bounds(Instruction i, out uint verdict) {
    vec3 constant = i.constant;
    Bound a = load_bound(i.a), b = load_bound(i.b), c = load_bound(i.c);
    Bound k = Bound(form_exact(constant.x), f_is_number(constant.x) ? 0u : ONLY_HOLES);
    Bound r = Bound(form_choose(i.code == TAPE_COPY, a.form, k.form), a.state | b.state | k.state);
    precise float level;
    verdict = VERDICT_KEEP;
    switch (i.code) { BOUND_CASES }
    store_bound(i.result, r);
    return r;
}
