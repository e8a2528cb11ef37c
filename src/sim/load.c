#include "sim/load.h"

#include "core/number.h"
#include "formula/formula.h"
#include "kernel/kernel.h"
#include "os/path.h"
#include "sim/binding.h"
#include "sim/fill.h"
#include "sim/sizes.h"
#include "sim/threads.h"
#include "sim/uniforms.h"

bool sim_request_has_passes(const sim_request *request) {
    const wg_sim_desc *desc = &request->desc;
    return desc->init || desc->step || desc->image_count || desc->fill_count || desc->alias_count ||
           desc->dt != 0 || request->has_steps;
}

wg_status sim_is_requested(const sim_request *request, bool *is_simulation, wg_error *error) {
    *is_simulation = sim_request_has_passes(request);
    if (*is_simulation)
        return WG_OK;
    recipe recipe;
    const wg_status status = recipe_read(request, &recipe, error);
    *is_simulation = recipe.has_pragmas;
    recipe_free(&recipe);
    return status;
}

// ---- Passes ----

static wg_status parse_passes(sim_program *program, recipe_key key, wg_error *error) {
    text source = {0};
    FOR_EACH_PAIR (pair, &program->recipe, key)
        text_printf(&source, "%s\n", pair->value);
    script parsed = {0};
    wg_status status = text_check(&source, error);
    if (status == WG_OK)
        status = script_parse(text_string(&source), &program->recipe.pool, &parsed, error);
    FOR_EACH_IN (script_pass, typed, parsed)
        LIST_ADD(program->passes,
                 (sim_pass){*typed, .is_pragma = recipe_last(&program->recipe, key)->is_pragma});
    free(parsed.items);
    text_free(&source);
    return status == WG_OK && program->passes.failed ? fail_memory(error) : status;
}

// With no passes at all, a step is the file's only entry.
static wg_status list_passes(sim_program *program, wg_error *error) {
    TRY(parse_passes(program, RECIPE_INIT, error));
    program->first_step_pass = program->passes.count;
    TRY(parse_passes(program, RECIPE_STEP, error));
    if (program->passes.count == 0)
        LIST_ADD(program->passes, (sim_pass){.typed.text = path_name(program->recipe.path)});
    return program->passes.failed ? fail_memory(error) : WG_OK;
}

// ---- Kernels ----

static const wg_kernel *find_kernel(const sim_program *program, const text *key) {
    FOR_EACH_IN (sim_kernel, each, program->kernels)
        if (strcmp(each->key, text_string(key)) == 0)
            return each->kernel;
    return NULL;
}

static wg_status keep_kernel(sim_program *program, const text *key, wg_kernel *kernel, wg_error *error) {
    const sim_kernel kept = {pool_keep(&program->recipe.pool, text_string(key)), kernel};
    if (key->failed || !kept.key || !LIST_RESERVE(program->kernels, 1)) {
        kernel_destroy(kernel);
        return fail_memory(error);
    }
    program->kernels.items[program->kernels.count++] = kept;
    return WG_OK;
}

typedef LIST(wg_setting) setting_list;

static setting_list list_settings(const recipe *recipe, recipe_key key) {
    setting_list list = {0};
    FOR_EACH_PAIR (pair, recipe, key)
        LIST_ADD(list, (wg_setting){pair->name, pair->value});
    return list;
}

// One run of a kernel has a way to choose its entry, and a simulation has another.
static void ask_for_entries(const wg_kernel_desc *file, wg_error *error) {
    name_list entries = {0};
    text names = {0};
    if (user_shader_entries(file, &entries, &(wg_error){0}) == WG_OK && entries.count > 1) {
        name_list_join(&entries, &names);
        error_set(error, WG_BAD_INPUT, "'%s' has several entries; name the entries in the passes: %s",
                  file->path, text_string(&names));
    }
    text_free(&names);
    name_list_free(&entries);
}

static wg_status compile_entry(sim_program *program, sim_pass *pass, wg_kernel_desc file, const text *key,
                               wg_error *error) {
    const setting_list macros = list_settings(&program->recipe, RECIPE_MACRO),
                       sets = list_settings(&program->recipe, RECIPE_SET);
    file.macros = macros.items;
    file.macro_count = macros.count;
    file.settings = sets.items;
    file.setting_count = sets.count;
    wg_kernel *kernel = NULL;
    const wg_status status =
        macros.failed || sets.failed ? fail_memory(error) : kernel_load_unset(&file, &kernel, error);
    free(macros.items);
    free(sets.items);
    if (status == WG_BAD_INPUT && !file.entry)
        ask_for_entries(&file, error);
    TRY(status);
    pass->kernel = kernel;
    return keep_kernel(program, key, kernel, error);
}

static void add_if_constant(const wg_kernel *kernel, wg_setting setting, setting_list *constants, text *key) {
    if (!uniform_is_constant(kernel, setting.name))
        return;
    LIST_ADD(*constants, setting);
    text_printf(key, "\n%s=%s", setting.name, setting.value);
}

static wg_status specialise(sim_program *program, sim_pass *pass, text *key, wg_error *error) {
    setting_list constants = {0};
    const wg_kernel *plain = pass->kernel;
    FOR_EACH_PAIR (pair, &program->recipe, RECIPE_SET)
        add_if_constant(plain, (wg_setting){pair->name, pair->value}, &constants, key);
    for (size_t k = 0; k < pass->typed.setting_count; k++)
        add_if_constant(plain, pass->typed.settings[k], &constants, key);
    pass->kernel = find_kernel(program, key);
    wg_kernel *derived = NULL;
    wg_status status = constants.failed ? fail_memory(error) : WG_OK;
    if (status == WG_OK && !pass->kernel)
        status = kernel_derive(plain, constants.items, constants.count, NULL, &derived, error);
    free(constants.items);
    if (!derived)
        return status;
    pass->kernel = derived;
    return keep_kernel(program, key, derived, error);
}

static wg_status load_kernel(sim_program *program, sim_pass *pass, const wg_sim_desc *desc, wg_error *error) {
    recipe *recipe = &program->recipe;
    const script_pass *typed = &pass->typed;
    const bool is_main =
        !typed->file || (recipe->source && strcmp(typed->file, path_name(recipe->path)) == 0);
    const wg_kernel_desc file = {
        .path = is_main ? recipe->path
                        : recipe_locate(recipe, typed->file, pass->is_pragma ? BESIDE_KERNEL : BESIDE_SCENE),
        .source = is_main ? recipe->source : NULL,
        .entry = typed->entry,
        .notes = desc->notes,
        .files = desc->files};
    if (!file.path)
        return fail_memory(error);
    text key = {0};
    text_printf(&key, "%s\n%s", file.path, file.entry ? file.entry : "");
    pass->kernel = find_kernel(program, &key);
    wg_status status = pass->kernel ? WG_OK : compile_entry(program, pass, file, &key, error);
    if (status == WG_OK)
        status = specialise(program, pass, &key, error);
    text_free(&key);
    return status;
}

// ---- All of it ----

static wg_status read_numbers(sim_program *program, wg_error *error) {
    const recipe_pair *dt = recipe_last(&program->recipe, RECIPE_DT);
    const recipe_pair *steps = recipe_last(&program->recipe, RECIPE_STEPS);
    program->dt = 1.0 / 60;
    if (dt && (formula_constant(dt->value, &program->dt, NULL) != WG_OK || !(program->dt > 0)))
        return fail_input(error, "dt must be a positive number of seconds, not '%.100s'", dt->value);
    double count = 1;
    if (steps &&
        !(number_parse(steps->value, &count) && count >= 0 && count <= UINT32_MAX && count == floor(count)))
        return fail_input(error, "steps must be a whole number, not '%.100s'", steps->value);
    program->steps = (uint32_t)count;
    return WG_OK;
}

static wg_status build(sim_program *program, const sim_request *request, wg_error *error) {
    const wg_notes *notes = &request->desc.notes;
    program->time_limit = request->desc.time_limit;
    TRY(recipe_read(request, &program->recipe, error));
    TRY(read_numbers(program, error));
    TRY(list_passes(program, error));
    FOR_EACH_IN (sim_pass, pass, program->passes)
        if (pass->typed.kind == PASS_KERNEL)
            TRY(pass_blame(pass, load_kernel(program, pass, &request->desc, error), error));
    TRY(bind_resources(program, notes, error));
    TRY(size_resources(program, request, error));
    TRY(choose_threads(program, request, error));
    TRY(uniforms_lay_out(program, notes, error));
    return fill_resources(program, &request->desc, error);
}

wg_status sim_load(const sim_request *request, sim_program **program, wg_error *error) {
    *program = calloc(1, sizeof **program);
    if (!*program)
        return fail_memory(error);
    const wg_status status = build(sim_hold(*program), request, error);
    if (status != WG_OK) {
        sim_release(*program);
        *program = NULL;
    }
    return status;
}

void sim_release(sim_program *program) {
    if (!program || --program->holders > 0)
        return;
    FOR_EACH_IN (sim_kernel, each, program->kernels)
        kernel_destroy(each->kernel);
    FOR_EACH_IN (sim_resource, each, program->resources)
        free(each->start);
    free(program->kernels.items);
    free(program->resources.items);
    free(program->passes.items);
    free(program->driven.items);
    free(program->free_uniforms.items);
    free(program->uniforms);
    recipe_free(&program->recipe);
    free(program);
}

// The order in which the passes came upon the resources does not count.
uint64_t sim_layout_id(const sim_program *program) {
    uint64_t sum = 0;
    FOR_EACH_IN (sim_resource, each, program->resources) {
        uint64_t id = hash_bytes(hash_string(each->storage_bytes, each->name), each->size, sizeof each->size);
        id = hash_bytes(id, each->scalars, each->component_count * sizeof *each->scalars);
        id =
            hash_string(id, each->is_image ? each->format->name : program->resources.items[each->owner].name);
        if (!each->is_image)
            id = hash_bytes(id + each->layout->offset, each->layout->offsets,
                            each->component_count * sizeof(size_t));
        sum += id;
    }
    return sum;
}
