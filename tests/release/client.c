// Calls every function of release 1.0 through that release's headers, which must never be edited.
// Run it in inputs/, with a device's name. It prints each expectation that fails.
#include "headers/wavegrid.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures;
static wg_error error;

static void expect(bool holds, const char *what, int line) {
    if (!holds)
        fprintf(stderr, "client.c:%d: %s (last error: %s)\n", line, what, error.message);
    failures += !holds;
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == WG_OK)
#define REFUSED(call) EXPECT((call) == WG_BAD_INPUT && error.status == WG_BAD_INPUT && error.message[0])
#define NEAR(a, b) (fabs((double)(a) - (double)(b)) < 1e-5)

// Structs grow, so each one here is followed by rubbish that the library must neither read nor change.
enum { ROOM = 1024, MOST_STRUCTS = 64, RUBBISH = 0xA5 };
static _Alignas(16) unsigned char rooms[MOST_STRUCTS][ROOM];
static size_t room_used[MOST_STRUCTS], room_count;

static void *before_rubbish(const void *value, size_t size) {
    if (room_count == MOST_STRUCTS || size >= ROOM)
        abort();
    room_used[room_count] = size;
    return memcpy(memset(rooms[room_count++], RUBBISH, ROOM), value, size);
}

#define NEW(type, ...)                                                                                       \
    ((type *)before_rubbish(&(type){.struct_size = sizeof(type), __VA_ARGS__}, sizeof(type)))
#define EMPTY(type) ((type *)before_rubbish(&(type){.struct_size = sizeof(type)}, sizeof(type)))

static bool rubbish_is_whole(void) {
    for (size_t room = 0; room < room_count; room++)
        for (size_t k = room_used[room]; k < ROOM; k++)
            if (rooms[room][k] != RUBBISH)
                return false;
    return true;
}

static void count_text(void *user, const char *text) {
    *(int *)user += text[0] != '\0';
}

static void count_device(void *user, const wg_device_info *device) {
    *(int *)user += device->struct_size >= sizeof *device && device->name[0] && device->is_default;
}

static bool cancel(void *user, double fraction) {
    *(double *)user = fraction;
    return false;
}

static void use_names(void) {
    EXPECT(strncmp(wg_version(), "1.", 2) == 0);
    EXPECT(strcmp(wg_function_name(0), "wave") == 0 && strcmp(wg_function_name(4), "torus") == 0);
    EXPECT(strcmp(wg_color_map_name(0), "viridis") == 0 && strcmp(wg_filter_name(0), "gray") == 0);
    EXPECT(!wg_function_name(9999) && !wg_color_map_name(9999) && !wg_filter_name(9999));
    EXPECT(strstr(wg_function_scene("torus"), "formula") && !wg_function_scene("nothing"));
    EXPECT(strstr(wg_filter_source("sobel"), "void main") && !wg_filter_source("nothing"));
    double value = 0;
    OK(wg_constant("2pi", &value, &error));
    EXPECT(NEAR(value, 6.2831853));
    REFUSED(wg_constant("x", &value, &error));
}

static wg_context *open_device(const char *name) {
    int defaults = 0;
    OK(wg_list_devices(count_device, &defaults, &error));
    EXPECT(defaults == 1);
    wg_context *context = NULL;
    REFUSED(wg_context_create(NEW(wg_context_desc, .device = "no such device"), &context, &error));
    OK(wg_context_create(NEW(wg_context_desc, .device = name, .debug = true), &context, &error));
    if (!context)
        exit(1);
    wg_device_info *device = EMPTY(wg_device_info);
    OK(wg_context_device(context, device, &error));
    EXPECT(device->name[0] && !device->unusable[0] && device->vulkan_version[1] >= 3 && device->memory_bytes);
    return context;
}

static void use_defaults(wg_context *context) {
    wg_surface *wave = NULL;
    OK(wg_surface_create(NULL, &wave, &error));
    wg_surface_info *info = EMPTY(wg_surface_info);
    OK(wg_surface_describe(NULL, wave, info, &error));
    EXPECT(info->resolution == 200 && info->animated && info->up == WG_UP_Y && NEAR(info->cube_edge, 0.01));
    REFUSED(wg_surface_set_resolution(wave, WG_MAX_RESOLUTION + 1, &error));
    OK(wg_surface_set_resolution(wave, 4, &error));
    float points[16][3] = {0};
    OK(wg_evaluate(context, wave, NULL, points[0], 48, &error));
    EXPECT(NEAR(points[1][0], -0.5) && NEAR(points[1][1], 1) && NEAR(points[1][2], -1));
    REFUSED(wg_evaluate(context, wave, NULL, points[0], 47, &error));
    wg_surface_destroy(wave);

    // One second of rest and one of blending lead to the next function.
    float next[16][3] = {0};
    wg_surface *morph = NULL;
    OK(wg_surface_create(NEW(wg_surface_desc, .morph = WG_MORPH_CYCLE, .resolution = 4), &morph, &error));
    OK(wg_surface_create(NEW(wg_surface_desc, .function = "multi-wave", .resolution = 4), &wave, &error));
    const wg_evaluate_desc *later = NEW(wg_evaluate_desc, .time = 2.25, .evaluation = WG_EVALUATE_CPU);
    OK(wg_evaluate(NULL, morph, later, points[0], 48, &error));
    OK(wg_evaluate(NULL, wave, later, next[0], 48, &error));
    EXPECT(NEAR(points[6][1], next[6][1]));
    wg_surface_destroy(morph);
    wg_surface_destroy(wave);
}

static void use_formula(wg_context *context) {
    int notes = 0;
    wg_surface *surface = NULL;
    REFUSED(wg_surface_create(NEW(wg_surface_desc, .formula = "sin("), &surface, &error));
    EXPECT(!surface);
    OK(wg_surface_create(NEW(wg_surface_desc, .formula = "z = a log(x) + y + t", .resolution = 3,
                             .params = &(wg_param){"a", 1}, .param_count = 1, .u_range = {0, 2},
                             .v_range = {5, 9}, .sampling = WG_SAMPLING_ENDS, .notes = {count_text, &notes}),
                         &surface, &error));
    EXPECT(notes == 1);
    OK(wg_surface_set_param(surface, "a", 3, &error));
    REFUSED(wg_surface_set_param(surface, "b", 3, &error));
    char *text = NULL;
    OK(wg_surface_explain(surface, &text, &error));
    EXPECT(text && strstr(text, "z = "));
    free(text);

    for (wg_evaluation how = WG_EVALUATE_GPU; how <= WG_EVALUATE_CPU; how++) {
        float row[3][3] = {0};
        OK(wg_evaluate(context, surface,
                       NEW(wg_evaluate_desc, .time = 0.5, .evaluation = how, .first_row = 1, .row_count = 1),
                       row[0], 9, &error));
        EXPECT(isnan(row[0][0]) && isnan(row[0][1]) && isnan(row[0][2]));
        EXPECT(NEAR(row[2][0], 2) && NEAR(row[2][1], 7) && NEAR(row[2][2], 3 * log(2) + 7.5));
    }

    wg_validation *result = EMPTY(wg_validation);
    OK(wg_validate(context, surface, NEW(wg_validate_desc, .time = 1, .tolerance = 1e-4), result, &error));
    EXPECT(result->passed && result->tolerance == 1e-4 && result->points == 9 && result->holes == 3);
    EXPECT(result->wrong + result->unwritten + result->overruns + result->ill_conditioned == 0);
    EXPECT(result->max_error < 1e-6 && result->worst_cpu[0] == result->worst_index[0]);
    OK(wg_validate(context, surface, NEW(wg_validate_desc, .tolerance = 1e-13), result, &error));
    EXPECT(!result->passed && result->wrong > 0);
    wg_surface_destroy(surface);
}

// From 4 above with a right angle of view, a pixel of 16 spans half a unit. The sheet is 4 by 2 pixels.
static void use_renderer(wg_context *context) {
    wg_surface *sheet = NULL;
    wg_renderer *renderer = NULL;
    OK(wg_surface_create(NEW(wg_surface_desc, .formula = "z = 0", .resolution = 5, .u_range = {0, 2},
                             .v_range = {0, 1}, .sampling = WG_SAMPLING_ENDS, .up = WG_UP_Y,
                             .aspect = WG_ASPECT_TRUE),
                         &sheet, &error));
    OK(wg_renderer_create(context, &renderer, &error));
    REFUSED(wg_check_picture(sheet, NEW(wg_picture_desc, .color = "viridas"), &error));
    wg_picture_desc *picture = NEW(wg_picture_desc, .width = 16, .height = 16, .eye = (double[]){0, 0, 4},
                                   .target = (double[]){0, 0, 0}, .fov = 90, .style = WG_STYLE_SURFACE,
                                   .color = "(1, 0, 0)", .samples = 1, .no_shadows = true,
                                   .background = WG_BACKGROUND_COLOR, .background_color = 0x0000ff);
    OK(wg_check_picture(sheet, picture, &error));

    for (picture->method = WG_METHOD_AUTO; picture->method <= WG_METHOD_COMPUTE; picture->method++) {
        uint8_t pixels[16][16][4] = {0};
        OK(wg_render(renderer, sheet, picture, pixels[0][0], sizeof pixels, &error));
        for (int y = 0; y < 16; y++)
            for (int x = 0; x < 16; x++)
                EXPECT(x >= 8 && x < 12 && y >= 6 && y < 8 ? pixels[y][x][0] > pixels[y][x][2]
                                                           : memcmp(pixels[y][x], "\0\0\xff\xff", 4) == 0);
        wg_picture_stats *stats = EMPTY(wg_picture_stats);
        OK(wg_renderer_stats(renderer, stats, &error));
        EXPECT(stats->method == (picture->method ? picture->method : WG_METHOD_INSTANCED));
        EXPECT(stats->samples == 1 && stats->cubes == 25 && stats->pieces == 1 && stats->frame_ms > 0);
        EXPECT(stats->pass_count > 0 && stats->pass_count <= WG_MAX_PASSES && stats->passes[0].name[0]);
    }

    double fraction = -1;
    picture->method = WG_METHOD_AUTO;
    picture->samples = WG_MAX_SAMPLES;
    picture->progress = (wg_progress){cancel, &fraction};
    EXPECT(wg_render(renderer, sheet, picture, NULL, 0, &error) == WG_CANCELLED);
    EXPECT(fraction >= 0 && fraction <= 1);
    wg_renderer_destroy(renderer);
    wg_surface_destroy(sheet);
}

static void use_kernel(wg_context *context) {
    int entries = 0;
    int files = 0;
    OK(wg_list_entries(NEW(wg_kernel_desc, .path = "two.compute"), count_text, &entries, &error));
    wg_kernel *kernel = NULL;
    OK(wg_kernel_create(NEW(wg_kernel_desc, .path = "parabola.comp", .settings = &(wg_setting){"a", "2"},
                            .setting_count = 1, .files = {count_text, &files}),
                        &kernel, &error));
    EXPECT(entries == 2 && files == 1);
    wg_kernel_info *info = EMPTY(wg_kernel_info);
    OK(wg_kernel_describe(kernel, info, &error));
    EXPECT(strcmp(info->entry, "main") == 0 && info->group_size[0] == 4 && info->variable_count == 4);

    size_t index = 0;
    REFUSED(wg_kernel_find_buffer(kernel, "nothing", &index, &error));
    OK(wg_kernel_find_buffer(kernel, "Output", &index, &error));
    wg_variable *variable = EMPTY(wg_variable);
    OK(wg_kernel_variable(kernel, index, variable, &error));
    EXPECT(strcmp(variable->name, "values") == 0 && strcmp(variable->type, "float") == 0);
    EXPECT(variable->kind == WG_VARIABLE_BUFFER && variable->used && variable->written && !variable->count);
    EXPECT(variable->component_count == 1 && variable->scalars[0] == WG_FLOAT32 &&
           variable->element_size == 4);

    float values[9] = {[8] = -1};
    wg_run_result *result = EMPTY(wg_run_result);
    OK(wg_kernel_run(context, kernel,
                     NEW(wg_run_desc, .threads = {5}, .settings = &(wg_setting){"q", "1"}, .setting_count = 1,
                         .buffers = &(wg_buffer){"values", values, sizeof values}, .buffer_count = 1,
                         .time_limit = 100, .timed = true),
                     result, &error));
    EXPECT(values[0] == 1 && values[7] == 99 && values[8] == -1);
    EXPECT(result->groups[0] == 2 && result->groups[2] == 1 && result->unwritten == 1 && result->gpu_ms > 0);
    EXPECT(result->stray_writes == 0 && result->stray_reads == 0 && !result->loops_cut);
    wg_kernel_destroy(kernel);
}

static void use_filter(wg_context *context) {
    wg_kernel *gray = NULL;
    OK(wg_kernel_create(NEW(wg_kernel_desc, .path = "gray.comp", .source = wg_filter_source("gray")), &gray,
                        &error));
    uint8_t pixels[8] = {255, 0, 0, 255, 0, 255, 0, 9};
    OK(wg_kernel_run(context, gray,
                     NEW(wg_run_desc, .width = 2, .height = 1, .source = pixels, .destination = pixels), NULL,
                     &error));
    EXPECT(memcmp(pixels, (uint8_t[]){54, 54, 54, 255, 182, 182, 182, 9}, sizeof pixels) == 0);
    wg_kernel_destroy(gray);
}

static void use_kernel_surface(wg_context *context) {
    const wg_surface_kernel_desc *kernel =
        NEW(wg_surface_kernel_desc, .path = "plane.comp", .entry = "main", .buffer = "points",
            .settings = &(wg_setting){"slope", "3"}, .setting_count = 1, .time_limit = 100);
    wg_surface *surface = NULL;
    OK(wg_surface_create(NEW(wg_surface_desc, .kernel = kernel, .resolution = 2), &surface, &error));
    float points[4][3] = {0};
    OK(wg_evaluate(context, surface, NEW(wg_evaluate_desc, .time = 2), points[0], 12, &error));
    EXPECT(points[0][1] == -1 && points[1][1] == 2 && points[2][2] == 0 && isnan(points[3][0]));
    wg_surface_info *info = EMPTY(wg_surface_info);
    OK(wg_surface_describe(context, surface, info, &error));
    EXPECT(info->animated && info->lower[0] <= -1 && info->upper[0] >= 0);
    REFUSED(wg_validate(context, surface, NULL, EMPTY(wg_validation), &error));
    wg_surface_destroy(surface);
}

int main(int count, char **arguments) {
    use_names();
    wg_context *context = open_device(count > 1 ? arguments[1] : NULL);
    use_defaults(context);
    use_formula(context);
    use_renderer(context);
    use_kernel(context);
    use_filter(context);
    use_kernel_surface(context);
    wg_context_destroy(context);
    EXPECT(rubbish_is_whole());
    return failures > 0;
}
