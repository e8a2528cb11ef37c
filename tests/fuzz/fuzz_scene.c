// Any bytes are either refused with a message, or give a scene that is the same after saving and loading.
#include "app/settings.h"

#include <assert.h>
#include <string.h>

static settings *load(const void *bytes, size_t size) {
    text source = {0};
    settings *loaded = NULL;
    wg_error error = {0};
    if (text_decode(&source, bytes, size, &error) == WG_OK &&
        settings_from_scene(source.data, "fuzz.ini", &loaded, &error) != WG_OK)
        assert(error.status == WG_BAD_INPUT && strncmp(error.message, "fuzz.ini:", strlen("fuzz.ini:")) == 0);
    text_free(&source);
    return loaded;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void check_round_trip(const scene *first) {
    text saved[2] = {{0}, {0}};
    (void)scene_format(first, "fuzz.ini", &saved[0], NULL);
    settings *second = load(saved[0].data, saved[0].length);
    assert(second);
    (void)scene_format(&second->scene, "fuzz.ini", &saved[1], NULL);
    assert(same_text(saved[0].data, saved[1].data));
    assert(same_text(first->formula, second->scene.formula) && same_text(first->color, second->scene.color));
    settings_destroy(second);
    text_free(&saved[0]);
    text_free(&saved[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    settings *loaded = load(data, size);
    if (loaded)
        check_round_trip(&loaded->scene);
    settings_destroy(loaded);
    return 0;
}
