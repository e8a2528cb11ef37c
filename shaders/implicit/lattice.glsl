// The box and its cells, from the formula's uniforms. Generated code includes this.
//
// The generated code gives implicit_value, implicit_gradient and implicit_bounds. It defines SOLID for an
// inequality, MAY_BREAK if f can have a pole, a jump or a hole, and MAY_HAVE_POLE. If it defines PRUNED, the three
// functions are those of tiles.glsl.
#include "implicit/shared.h"

#ifdef SOLID
const bool IS_SOLID = true;
#else
const bool IS_SOLID = false;
#endif

Lattice read_lattice() {
    vec4 axes[3] = vec4[](FORMULA_VECTOR(0), FORMULA_VECTOR(1), FORMULA_VECTOR(2));
    return Lattice(axes, FORMULA_VECTOR(3), FORMULA_VECTOR(4), FORMULA_VECTOR(5), FORMULA_VECTOR(6),
                   FORMULA_VECTOR(7));
}

#define lattice read_lattice()
#define MOST_STEPS uint(lattice.size.w)

int lattice_resolution() {
    return int(lattice.cell.w);
}

vec3 lattice_point(ivec3 corner) {
    return vec3(grid_coordinate(lattice.axes[0], uint(corner.x)), grid_coordinate(lattice.axes[1], uint(corner.y)),
                grid_coordinate(lattice.axes[2], uint(corner.z)));
}

vec3 cell_centre(ivec3 cell) {
    precise vec3 centre = lattice_point(cell) + 0.5 * lattice.cell.xyz;
    return centre;
}

float largest(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float least(vec3 v) {
    return min(v.x, min(v.y, v.z));
}

// How far floats may misplace a point of the box.
vec3 lattice_rounding() {
    return max(abs(lattice.lower.xyz), abs(lattice.upper.xyz)) / 4194304.0;
}

// How far to each side f is looked at, for a place that is known to within `resolution`.
float break_distance(float resolution) {
    return min(1024.0 * resolution, 1.0 / 512.0);
}

// Returns its argument, but so that a loop with this count is not unrolled into copies of the formula.
uint rolled(uint count) {
    return count | floatBitsToUint(lattice.cell.w) >> 31;
}

#ifndef PRUNED
uint step_weight() {
    return 1u;
}

void check_trips() {}
#endif
