// The rays of a band of the picture. A dispatch covers pass.rows rows of pixels, from pass.first_row.
#define MOST_GRANTS pass.span
#include "implicit/budget.glsl"
#include "implicit/entry.glsl"
#include "implicit/record.glsl"

// For a dispatch whose groups are beams.
ivec2 band_pixel() {
    return ivec2(gl_GlobalInvocationID.xy) + ivec2(0, pass.first_row / BEAM_SIDE * BEAM_SIDE);
}

bool is_in_band(ivec2 pixel) {
    return pixel.x < view.width && uint(pixel.y) - pass.first_row < pass.rows;
}

uint record_slot(ivec2 pixel) {
    return uint(pixel.x) + (uint(pixel.y) - pass.first_row) * view.width;
}

// Beams lie alike on the picture however it is cut into bands.
uint beam_of(ivec2 pixel) {
    uint across = (view.width + BEAM_SIDE - 1) / BEAM_SIDE;
    return uint(pixel.x) / BEAM_SIDE + (uint(pixel.y) / BEAM_SIDE - pass.first_row / BEAM_SIDE) * across;
}
