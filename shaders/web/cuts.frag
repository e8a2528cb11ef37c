// Says for each cell of a sheet whether it is whole (0), is cut by a rim or a jump (1), or is all holes (2).
#include "draw.glsl"
#include "points.glsl"
#include "sheet.glsl"

out uvec4 verdict;

void main() {
    uvec2 cell = uvec2(gl_FragCoord.xy);
    vec3 corners[4];
    uint defined = cell_corners(cell, corners);
    verdict = uvec4(cut_cell(cell, corners, defined)) + uint(defined == 0u);
}
