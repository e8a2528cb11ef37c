#include "api/context.h"

#include "core/number.h"

#include <string.h>

static wg_status size_of_theirs(const void *theirs, size_t *size, wg_error *error) {
    *size = 0;
    if (theirs)
        memcpy(size, theirs, sizeof *size);
    if (*size <= sizeof *size || *size > 65536)
        return fail_input(error, "a struct is missing, or its struct_size is not set to its sizeof");
    return WG_OK;
}

wg_status api_read_struct(void *ours, size_t size, const void *theirs, wg_error *error) {
    memset(ours, 0, size);
    if (!theirs)
        return WG_OK;
    size_t their_size = 0;
    TRY(size_of_theirs(theirs, &their_size, error));
    for (size_t k = size; k < their_size; k++)
        if (((const uint8_t *)theirs)[k] != 0)
            return fail_input(error, "a struct sets a field that Wavegrid " WG_VERSION " does not have");
    memcpy(ours, theirs, MIN(size, their_size));
    return WG_OK;
}

wg_status api_write_struct(void *theirs, const void *ours, size_t size, wg_error *error) {
    size_t their_size = 0;
    TRY(size_of_theirs(theirs, &their_size, error));
    memset(theirs, 0, their_size);
    memcpy(theirs, ours, MIN(size, their_size));
    memcpy(theirs, &their_size, sizeof their_size);
    return WG_OK;
}
