#include "api/structs.h"

#include "core/number.h"

#include <string.h>

// A field added where an older caller had padding would leave the size the same, and be read as rubbish.
#define ENDS_WITH(type, field)                                                                               \
    _Static_assert(offsetof(type, field) + sizeof(((type *)NULL)->field) == sizeof(type),                    \
                   #type " must not end in padding")

ENDS_WITH(wg_context_desc, notes);
ENDS_WITH(wg_surface_desc, notes);
ENDS_WITH(wg_surface_kernel_desc, macro_count);
ENDS_WITH(wg_evaluate_desc, reserved);
ENDS_WITH(wg_validate_desc, progress);
ENDS_WITH(wg_picture_desc, progress);
ENDS_WITH(wg_scene_desc, notes);
ENDS_WITH(wg_frame_desc, progress);
ENDS_WITH(wg_kernel_desc, macro_count);
ENDS_WITH(wg_sim_desc, printed);
ENDS_WITH(wg_run_desc, printed);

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
