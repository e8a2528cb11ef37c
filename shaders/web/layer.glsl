// What see-through objects need: they are drawn once for each layer, from the front, and each time keep only
// what lies behind the layer before. Depths are reversed, so behind is less.
uniform sampler2D peeled;

// The depth of the layer before; 1 for the first, and 0 where it was empty.
float peeled_depth() {
    return pass.span == 0u ? 1.0 : texelFetch(peeled, ivec2(gl_FragCoord.xy), 0).x;
}

bool is_peeled(float depth) {
    return depth >= 0.999999 * peeled_depth();
}

bool wants_depth_alone() {
    return pass.write_mode == uint(WRITE_DEPTH);
}
