// A mesh that is too large to keep is made again for each walk, and must come out the same.
#include "mesh/implicit/mesher.h"
#include "support/test.h"

typedef struct digest {
    uint64_t hash, vertices, triangles;
    double volume;
} digest;

static wg_status take(void *user, const mesh_piece *piece, wg_error *error) {
    (void)error;
    digest *sum = user;
    for (size_t k = 0; k < piece->fresh_count; k++) {
        const piece_vertex *vertex = &piece->vertices[piece->fresh[k]];
        assert_int_equal(vertex->number, sum->vertices++);
        sum->hash = hash_bytes(sum->hash, vertex->position, sizeof vertex->position);
        sum->hash = hash_bytes(sum->hash, vertex->normal, sizeof vertex->normal);
    }
    for (size_t k = 0; k < piece->triangle_count; k++, sum->triangles++) {
        const piece_triangle triangle = piece->triangles[k];
        for (int corner = 0; corner < 3; corner++)
            sum->hash = hash64(sum->hash ^ piece->vertices[triangle.corners[corner]].number);
        sum->volume += vec3_dot(piece_position(&piece->vertices[triangle.corners[0]]),
                                piece_normal(piece->vertices, triangle)) /
                       6;
    }
    return WG_OK;
}

static digest mesh_and_walk(const cell_lattice *lattice, size_t *spare_bytes) {
    const paint plain = {.lower = lattice->lower, .upper = lattice->upper};
    mesh made = {0};
    assert_ok(mesh_from_lattice(&made, lattice, &plain, &(mesh_allowance){spare_bytes, NULL}, &test_error));
    digest sums[2] = {{0}};
    for (int walk = 0; walk < 2; walk++)
        assert_ok(made.source.walk(made.source.self, &(mesh_sink){take, &sums[walk], WANTS_NORMALS, NULL},
                                   &test_error));
    assert_true(sums[0].hash == sums[1].hash);
    assert_true(sums[0].vertices == made.source.vertices && sums[0].triangles == made.source.triangles);
    mesh_destroy(&made);
    return sums[0];
}

static void a_mesh_is_the_same_whether_it_is_kept_or_not(void **state) {
    (void)state;
    formula *ball = NULL;
    assert_ok(formula_parse(&(formula_desc){.text = "0.81 = x^2 + y^2 + z^2"}, &ball, &test_error));
    const cell_lattice lattice = {
        .formula = ball, .side = 70, .lower = vec3_of(-1, -1, -1), .upper = vec3_of(1, 1, 1)};
    size_t plenty = 1 << 24;
    size_t too_little = 1 << 18;
    const digest kept = mesh_and_walk(&lattice, &plenty);
    const digest remade = mesh_and_walk(&lattice, &too_little);
    assert_true(plenty < (1 << 24) - (1 << 18) && too_little == 1 << 18);
    assert_true(kept.hash == remade.hash);
    assert_true(fabs(remade.volume - 4 * M_PI / 3 * 0.729) < 0.003);
    formula_destroy(ball);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_mesh_is_the_same_whether_it_is_kept_or_not)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
