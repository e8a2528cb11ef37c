#include "core/progress.h"

static bool pass_on(void *user, double fraction) {
    const progress_part *part = user;
    return progress_report(part->whole, part->start + part->share * fraction, NULL) == WG_OK;
}

const wg_progress *progress_part_open(progress_part *part, const wg_progress *whole, double start,
                                      double share) {
    *part = (progress_part){{pass_on, part}, whole, start, share};
    return &part->progress;
}
