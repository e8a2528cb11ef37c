#include "app/shader_cache.h"

#include "os/environment.h"

#include <stdlib.h>
#include <string.h>

static void add_default_folder(text *folder) {
    char *caches = path_cache_folder();
    if (caches)
        text_printf(folder, "%s/wavegrid", caches);
    free(caches);
}

void app_use_shader_cache(wg_context *context) {
    char *chosen = environment_get("WAVEGRID_CACHE");
    text folder = {0};
    if (!chosen || !chosen[0])
        add_default_folder(&folder);
    else if (strcmp(chosen, "off") != 0)
        text_add(&folder, chosen);
    if (folder.length > 0 && !folder.failed)
        context_use_cache(context, folder.data);
    text_free(&folder);
    free(chosen);
}
