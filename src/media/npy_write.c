#include "media/npy_write.h"

// The data starts at a multiple of this, so that the file can be mapped into memory.
enum { ALIGNMENT = 64 };

static void describe_array(text *out, const char *descr, const size_t *shape, size_t rank) {
    const char *quote = descr[0] == '[' ? "" : "'";
    text_printf(out, "{'descr': %s%s%s, 'fortran_order': False, 'shape': (", quote, descr, quote);
    for (size_t axis = 0; axis < rank; axis++)
        text_printf(out, "%s%zu", axis > 0 ? ", " : "", shape[axis]);
    text_add(out, rank == 1 ? ",), }" : "), }");
}

// Version 1 of the format gives the description's length in two bytes, and version 2 in four.
static wg_status write_description(output_file *file, text *description, wg_error *error) {
    const bool is_long = description->length > UINT16_MAX - ALIGNMENT;
    uint8_t start[12] = {0x93, 'N', 'U', 'M', 'P', 'Y', is_long ? 2 : 1, 0};
    const size_t start_size = is_long ? 12 : 10;
    const size_t padding = ALIGNMENT - 1 - (start_size + description->length) % ALIGNMENT;
    text_printf(description, "%*s\n", (int)padding, "");
    TRY(text_check(description, error));
    for (size_t k = 8; k < start_size; k++)
        start[k] = (uint8_t)(description->length >> (8 * (k - 8)));
    TRY(output_write(file, start, start_size, error));
    return output_write(file, description->data, description->length, error);
}

wg_status npy_write_header(output_file *file, const char *descr, const size_t *shape, size_t rank,
                           wg_error *error) {
    text description = {0};
    describe_array(&description, descr, shape, rank);
    const wg_status status = write_description(file, &description, error);
    text_free(&description);
    return status;
}
