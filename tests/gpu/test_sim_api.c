// The functions of sim.h, as a program would call them. cli/test_sim*.py goes through the kernels' side.
#include "support/test.h"

static const char drift_source[] = "layout(local_size_x = 2) in;\n"
                                   "buffer Data { vec3 points[]; };\n"
                                   "uniform Settings { float speed, dt; vec3 mouse; };\n"
                                   "void main() { points[gl_GlobalInvocationID.x] += speed * dt + mouse; }\n";

static int open_context(void **state) {
    const wg_context_desc desc = test_context_desc();
    assert_ok(wg_context_create(&desc, (wg_context **)state, &test_error));
    return 0;
}

static int close_context(void **state) {
    wg_context_destroy(*state);
    return 0;
}

static void assert_last_point(wg_sim *sim, float x, float y, float z) {
    float points[2][3];
    assert_ok(wg_sim_read(sim, "points", points, sizeof points, &test_error));
    assert_memory_equal(points[1], ((float[]){x, y, z}), sizeof points[1]);
}

static void state_lasts_until_a_reset(void **state) {
    float start[2][3] = {{0, 0, 0}, {1, 2, 3}};
    const wg_sim_desc desc = {.struct_size = sizeof desc,
                              .path = "drift.comp",
                              .source = drift_source,
                              .init = "main speed=20",
                              .step = "main",
                              .data = &(wg_buffer){"points", start, sizeof start},
                              .data_count = 1,
                              .settings = &(wg_setting){"speed", "2"},
                              .setting_count = 1,
                              .dt = 0.5};
    wg_sim *sim = NULL;
    assert_ok(wg_sim_create(*state, &desc, &sim, &test_error));
    assert_last_point(sim, 11, 12, 13);
    assert_ok(wg_sim_step(sim, 3, &test_error));
    assert_last_point(sim, 14, 15, 16);

    assert_fails(wg_sim_set(sim, "speed", "fast", &test_error), WG_BAD_INPUT, "cannot set 'speed'");
    assert_fails(wg_sim_set(sim, "sped", "1", &test_error), WG_BAD_INPUT, "Did you mean 'speed'");
    assert_ok(wg_sim_set(sim, "speed", "-4", &test_error));
    wg_sim_set_pointer(sim, (double[]){0.25, 0.5, 1, 0});
    assert_ok(wg_sim_write(sim, "Data", start, sizeof start, &test_error));
    assert_ok(wg_sim_step(sim, 1, &test_error));
    assert_last_point(sim, -0.75F, 0.5F, 2);
    wg_sim_info info = {.struct_size = sizeof info};
    assert_ok(wg_sim_describe(sim, &info, &test_error));
    assert_true(info.steps == 4 && info.dt == 0.5 && info.resource_count == 1);

    wg_sim_set_pointer(sim, (double[4]){0});
    assert_ok(wg_sim_reset(sim, &test_error));
    assert_last_point(sim, 11, 12, 13);

    wg_sim_resource points = {.struct_size = sizeof points};
    assert_ok(wg_sim_find(sim, "points", &points, &test_error));
    assert_true(points.kind == WG_VARIABLE_BUFFER && points.count == 2 && points.element_size == 12 &&
                points.axes == 1);
    assert_fails(wg_sim_resource_at(sim, 1, &points, &test_error), WG_BAD_INPUT, "no resource 1");
    assert_fails(wg_sim_read(sim, "points", start, 12, &test_error), WG_BAD_INPUT, "2 elements of 12 bytes");
    wg_sim_destroy(sim);
}

static void a_failed_create_leaves_null(void **state) {
    wg_sim_desc desc = {.struct_size = sizeof desc, .path = "drift.comp", .source = drift_source};
    wg_sim *sim = NULL;
    assert_fails(wg_sim_create(*state, &desc, &sim, &test_error), WG_BAD_INPUT, "'points' has no size");
    desc.buffers = &(wg_setting){"points", "start.csv"};
    desc.buffer_count = 1;
    assert_fails(wg_sim_create(*state, &desc, &sim, &test_error), WG_BAD_INPUT, "reads no data files");
    assert_fails(wg_sim_create(*state, NULL, &sim, &test_error), WG_BAD_INPUT, "needs a path");
    assert_null(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(state_lasts_until_a_reset),
        cmocka_unit_test(a_failed_create_leaves_null),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
