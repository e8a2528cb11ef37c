#include "os/draft.h"

#include "os/draft_system.h"
#include "os/files.h"

#include <errno.h>
#include <stdlib.h>

bool draft_publish(draft *file) {
    errno = EIO; // stands if an earlier write failed unnoticed
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return false;
    if (file->target && !draft_ensure_temporary(file))
        return false;
    FILE *stream = file->stream;
    file->stream = NULL;
    if (fclose(stream) != 0 || (file->target && !draft_replace_target(file)))
        return false;
    free(file->temporary);
    file->temporary = NULL;
    return true;
}

void draft_discard(draft *file) {
    if (file->stream)
        (void)fclose(file->stream);
    if (file->temporary)
        file_remove(file->temporary);
    free(file->temporary);
    free(file->target);
    *file = (draft){0};
}
