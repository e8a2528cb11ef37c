// runtime/evaluate.comp, with a pixel in place of each thread.
#include "shared.h"
#include "generated.glsl"

out uvec4 bits;

void main() {
    vec3 point;
    bool defined = surface_point(uvec2(gl_FragCoord.xy), point);
    bits = uvec4(defined ? floatBitsToUint(point) : uvec3(HOLE_BITS), 0u);
}
