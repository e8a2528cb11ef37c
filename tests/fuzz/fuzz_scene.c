// Any bytes are either refused with a message, or give a scene that is the same after saving and loading.
#include "scene/edit.h"
#include "scene/file/write.h"
#include "scene/load.h"

#include <assert.h>
#include <string.h>

static bool load(const void *bytes, size_t size, pool *pool, scene *loaded) {
    text source = {0};
    wg_error error = {0};
    bool is_loaded =
        text_decode(&source, bytes, size, &error) == WG_OK && scene_init(loaded, pool, &error) == WG_OK;
    if (is_loaded &&
        scene_load(loaded, &(scene_layers){.file = {text_string(&source), "fuzz.ini"}}, &error) != WG_OK) {
        assert(error.status == WG_BAD_INPUT && strncmp(error.message, "fuzz.ini:", strlen("fuzz.ini:")) == 0);
        is_loaded = false;
    }
    text_free(&source);
    return is_loaded;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void check_round_trip(const scene *first) {
    static scene second;
    text saved[2] = {{0}, {0}};
    (void)scene_format(first, "fuzz.ini", &saved[0], NULL);
    const bool is_loaded = load(saved[0].data, saved[0].length, first->pool, &second);
    assert(is_loaded && first->object_count == second.object_count);
    (void)scene_format(&second, "fuzz.ini", &saved[1], NULL);
    assert(same_text(saved[0].data, saved[1].data) && same_text(first->definitions, second.definitions));
    for (size_t k = 0; k < first->object_count; k++)
        assert(same_text(first->objects[k].formula, second.objects[k].formula) &&
               same_text(first->objects[k].color, second.objects[k].color));
    text_free(&saved[0]);
    text_free(&saved[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static scene loaded;
    pool pool = {0};
    if (load(data, size, &pool, &loaded))
        check_round_trip(&loaded);
    pool_free(&pool);
    return 0;
}
