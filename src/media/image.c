#include "media/image.h"

#include <stdlib.h>

wg_status image_allocate(image *out, uint32_t width, uint32_t height, bool is_wide, wg_error *error) {
    if (width == 0 || height == 0 || width > WG_MAX_PICTURE_SIDE || height > WG_MAX_PICTURE_SIDE)
        return fail_input(error, "it is %ux%u, past the limit of 16,384 pixels a side", width, height);
    *out = (image){calloc((size_t)width * height, is_wide ? 8 : 4), width, height, is_wide};
    return out->pixels ? WG_OK : fail_memory(error);
}
