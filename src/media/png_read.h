// Decoding a PNG. The picture is left as it is stored, and `orientation` says how to turn it.
#pragma once

#include "media/image.h"

#include <stdio.h>

wg_status image_decode_png(FILE *stream, bool may_be_wide, image *out, unsigned *orientation,
                           wg_error *error);
