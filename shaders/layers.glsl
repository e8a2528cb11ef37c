// See-through objects are drawn once for each layer, from the front: see blend_layer.comp. Each time they leave out what
// the earlier layers have shown.

#ifdef SEE_THROUGH
layout(binding = 8, r32f) uniform readonly image2D peeled;

// The margin covers the rounding of a depth on its way through the depth buffer. An invisible object has no layers.
float peeled_depth(ivec2 pixel) {
    return max(imageLoad(peeled, pixel).x * 1.000002, 1e30 * step(object.opacity, 0.0));
}

bool is_peeled(ivec2 pixel, float depth) {
    return depth <= peeled_depth(pixel);
}
#else
float peeled_depth(ivec2 pixel) {
    return 0.0;
}

bool is_peeled(ivec2 pixel, float depth) {
    return false;
}
#endif

#define fragment_depth() plain_depth(gl_FragCoord.z)
