// Compiles each of the project's shaders once for a whole sweep, whose time would otherwise go to little
// else. The linker's --wrap sends the program's calls here.
#include "core/cache.h"
#include "core/number.h"
#include "shader/compile.h"

#include <pthread.h>
#include <stdlib.h>

wg_status compile_afresh(const shader_desc *desc, text *spirv,
                         wg_error *error) __asm__("__real_shader_compile");
wg_status compile_once(const shader_desc *desc, text *spirv,
                       wg_error *error) __asm__("__wrap_shader_compile");

static cache compiled;
static pthread_mutex_t compiling = PTHREAD_MUTEX_INITIALIZER;

static void destroy_code(void *code) {
    text_free(code);
    free(code);
}

static wg_status find_or_compile(const shader_desc *desc, text *spirv, wg_error *error) {
    const char *const parts[] = {desc->path, desc->source, desc->generated, desc->defines};
    uint64_t key = 0;
    for (size_t k = 0; k < COUNT_OF(parts); k++)
        key = hash_string(key, parts[k] ? parts[k] : "");
    text *code = cache_find(&compiled, key);
    if (!code) {
        code = calloc(1, sizeof *code);
        TRY(cache_add(&compiled, key, code, destroy_code, error));
    }
    if (code->length == 0)
        TRY(compile_afresh(desc, code, error));
    text_add_bytes(spirv, code->data, code->length);
    return text_check(spirv, error);
}

wg_status compile_once(const shader_desc *desc, text *spirv, wg_error *error) {
    pthread_mutex_lock(&compiling);
    const wg_status status = find_or_compile(desc, spirv, error);
    pthread_mutex_unlock(&compiling);
    return status;
}
