// Decoding a JPEG. The picture is left as it is stored, and `orientation` says how to turn it.
#pragma once

#include "media/image.h"

#include <stdio.h>

wg_status image_decode_jpeg(FILE *stream, const wg_notes *notes, image *out, unsigned *orientation,
                            wg_error *error);
