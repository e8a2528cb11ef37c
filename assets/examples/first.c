/* Checks a formula on the GPU, then draws it as a Netpbm picture on standard output.
 * Build: cc first.c $(pkg-config --cflags --libs wavegrid) */
#include <stdio.h>
#include <wavegrid/wavegrid.h>

enum { WIDTH = 320, HEIGHT = 180 };
static uint8_t pixels[WIDTH * HEIGHT * 4];
static wg_surface_desc shape; /* static, so zeroed: zero is every field's default */
static wg_picture_desc picture;
static wg_validation check;

int main(int argc, char **argv) {
    shape.struct_size = sizeof shape;
    shape.formula = argc > 1 ? argv[1] : "z = sin(3x) cos(2y) / 2";
    shape.resolution = 32;
    picture.struct_size = sizeof picture;
    picture.width = WIDTH;
    picture.height = HEIGHT;
    check.struct_size = sizeof check;
    wg_surface *surface = NULL;
    wg_context *context = NULL;
    wg_renderer *renderer = NULL;
    wg_error error;
    bool failed = wg_surface_create(&shape, &surface, &error) || wg_context_create(NULL, &context, &error) ||
                  wg_validate(context, surface, NULL, &check, &error) ||
                  wg_renderer_create(context, &renderer, &error) ||
                  wg_render(renderer, surface, &picture, pixels, sizeof pixels, &error);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    } else {
        fprintf(stderr, "%s, largest error %g\n", check.passed ? "passed" : "failed", check.max_error);
        printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", WIDTH, HEIGHT);
        fwrite(pixels, 1, sizeof pixels, stdout);
    }
    wg_renderer_destroy(renderer);
    wg_context_destroy(context);
    wg_surface_destroy(surface);
    return failed ? (int)error.status : !check.passed;
}
