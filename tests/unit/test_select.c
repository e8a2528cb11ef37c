#include "core/number.h"
#include "core/select.h"
#include "support/test.h"

static void each_rank_has_that_many_values_below_it(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        double values[40];
        double given[COUNT_OF(values)];
        const size_t count = 1 + hash64(seed) % COUNT_OF(values);
        const size_t rank = hash64(~seed) % count;
        for (size_t k = 0; k < count; k++)
            values[k] = given[k] = (double)(hash64(64 * seed + k) % (1 + seed % 50));
        const double found = select_rank(values, count, rank);
        size_t below = 0;
        size_t alike = 0;
        for (size_t k = 0; k < count; k++) {
            below += given[k] < found;
            alike += given[k] == found;
        }
        assert_true(below <= rank && rank < below + alike);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_rank_has_that_many_values_below_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
