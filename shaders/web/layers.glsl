// See-through objects are drawn once for each layer, from the front, and leave out what earlier layers have shown.
// pass.span is the layer. This file takes the place of ../layers.glsl.
#ifdef SEE_THROUGH
uniform sampler2D peeled;

// The margin covers the rounding of a depth on its way through the depth buffer.
float peeled_depth(ivec2 pixel) {
    if (pass.span == 0u)
        return 0.0;
    float stored = texelFetch(peeled, pixel, 0).x;
    return stored > 0.0 ? plain_depth(stored) * 1.000004 : 1e30;
}

#define is_peeled(pixel, depth) ((depth) <= peeled_depth(pixel))
#else
#define peeled_depth(pixel) 0.0
#define is_peeled(pixel, depth) false
#endif

#define fragment_depth() plain_depth(gl_FragCoord.z)
