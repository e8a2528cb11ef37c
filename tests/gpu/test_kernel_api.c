// The functions of kernel.h, as a program would call them. cli/test_kernel*.py goes through the kernels'
// side.
#include "support/test.h"

static const char scale_source[] = "layout(local_size_x = 2) in;\n"
                                   "buffer Data { vec3 points[]; };\n"
                                   "uniform Settings { float scale, shift; };\n"
                                   "void main() {\n"
                                   "    uint k = gl_GlobalInvocationID.x;\n"
                                   "    points[k] = points[k] * scale + shift;\n"
                                   "}\n";

typedef struct fixture {
    wg_context *context;
    wg_kernel *kernel;
} fixture;

static int open_fixture(void **state) {
    static fixture f;
    const wg_context_desc context = test_context_desc();
    const wg_kernel_desc kernel = {.struct_size = sizeof kernel,
                                   .path = "scale.comp",
                                   .source = scale_source,
                                   .settings = (wg_setting[]){{"scale", "2"}, {"shift", "1"}},
                                   .setting_count = 2};
    assert_ok(wg_context_create(&context, &f.context, &test_error));
    assert_ok(wg_kernel_create(&kernel, &f.kernel, &test_error));
    *state = &f;
    return 0;
}

static int close_fixture(void **state) {
    const fixture *f = *state;
    wg_kernel_destroy(f->kernel);
    wg_context_destroy(f->context);
    return 0;
}

static void a_buffer_is_described_without_padding(void **state) {
    const fixture *f = *state;
    size_t index = 0;
    wg_variable points = {.struct_size = sizeof points};
    assert_ok(wg_kernel_find_buffer(f->kernel, "Data", &index, &test_error));
    assert_ok(wg_kernel_variable(f->kernel, index, &points, &test_error));
    assert_string_equal(points.name, "points");
    assert_true(points.written && points.count == 0 && points.component_count == 3);
    assert_int_equal(points.element_size, 12);
    assert_fails(wg_kernel_variable(f->kernel, 3, &points, &test_error), WG_BAD_INPUT, "no variable 3");
}

static void settings_of_a_run_last_for_that_run(void **state) {
    const fixture *f = *state;
    float points[10] = {1, 2, 3, 4, 5, 6, 7, 8, 9, -1};
    wg_run_desc desc = {.struct_size = sizeof desc,
                        .threads = {3},
                        .settings = &(wg_setting){"scale", "10"},
                        .setting_count = 1,
                        .buffers = &(wg_buffer){"points", points, 9 * sizeof(float)},
                        .buffer_count = 1};
    wg_run_result result = {.struct_size = sizeof result};
    assert_ok(wg_kernel_run(f->context, f->kernel, &desc, &result, &test_error));
    assert_true(result.groups[0] == 2 && result.stray_writes == 1 && result.unwritten == 0);
    desc.setting_count = 0;
    assert_ok(wg_kernel_run(f->context, f->kernel, &desc, NULL, &test_error));
    for (int k = 0; k < 9; k++)
        assert_near(points[k], ((k + 1) * 10 + 1) * 2 + 1, 0);
    assert_near(points[9], -1, 0);
}

static void bad_runs_are_refused(void **state) {
    const fixture *f = *state;
    float points[4] = {0};
    wg_buffer buffer = {"points", points, sizeof points};
    wg_run_desc desc = {.struct_size = sizeof desc, .buffers = &buffer, .buffer_count = 1};
    assert_fails(wg_kernel_run(f->context, f->kernel, NULL, NULL, &test_error), WG_BAD_INPUT, "'points'");
    assert_fails(wg_kernel_run(f->context, f->kernel, &desc, NULL, &test_error), WG_BAD_INPUT, "12 bytes");
    buffer.size = 12;
    assert_fails(wg_kernel_run(f->context, f->kernel, &desc, &(wg_run_result){0}, &test_error), WG_BAD_INPUT,
                 "struct_size");
    desc.threads[0] = desc.groups[0] = 1;
    assert_fails(wg_kernel_run(f->context, f->kernel, &desc, NULL, &test_error), WG_BAD_INPUT, "not both");
    assert_true(points[0] == 0);
}

static void a_failed_create_leaves_null(void **state) {
    wg_kernel *kernel = ((fixture *)*state)->kernel;
    assert_fails(wg_kernel_create(NULL, &kernel, &test_error), WG_BAD_INPUT, "path");
    assert_null(kernel);
    const wg_kernel_desc broken = {
        .struct_size = sizeof broken, .path = "broken.compute", .source = "#pragma kernel A\n?"};
    assert_int_equal(wg_kernel_create(&broken, &kernel, NULL), WG_BAD_INPUT);
}

static void a_built_in_filter_runs_in_place(void **state) {
    const fixture *f = *state;
    const wg_kernel_desc gray = {
        .struct_size = sizeof gray, .path = "gray.comp", .source = wg_filter_source("gray")};
    wg_kernel *kernel = NULL;
    assert_ok(wg_kernel_create(&gray, &kernel, &test_error));
    uint8_t pixels[] = {255, 0, 0, 9, 0, 255, 0, 255};
    const wg_run_desc desc = {
        .struct_size = sizeof desc, .width = 2, .height = 1, .source = pixels, .destination = pixels};
    assert_ok(wg_kernel_run(f->context, kernel, &desc, NULL, &test_error));
    assert_memory_equal(pixels, ((uint8_t[]){54, 54, 54, 9, 182, 182, 182, 255}), sizeof pixels);
    assert_fails(wg_kernel_run(f->context, f->kernel, &desc, NULL, &test_error), WG_BAD_INPUT,
                 "must write an image");
    wg_kernel_destroy(kernel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_is_described_without_padding),
        cmocka_unit_test(settings_of_a_run_last_for_that_run),
        cmocka_unit_test(bad_runs_are_refused),
        cmocka_unit_test(a_failed_create_leaves_null),
        cmocka_unit_test(a_built_in_filter_runs_in_place),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
