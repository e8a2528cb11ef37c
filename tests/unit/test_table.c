// CSV as people save it, and damaged .npy files. cli/test_kernel.py reads .npy files that NumPy wrote.
#include "core/text.h"
#include "media/csv_read.h"
#include "media/npy_read.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void check_csv(const char *content, size_t columns, const double *expected, size_t count) {
    table numbers;
    if (table_from_csv(content, strlen(content), &(table_desc){.columns = columns}, &numbers, &test_error) !=
        WG_OK)
        test_fail("%s\nin: %s", test_error.message, content);
    if (numbers.rows * columns != count || memcmp(numbers.values, expected, count * sizeof *expected) != 0)
        test_fail("misread: %s", content);
    table_free(&numbers);
}

static void one_table_in_many_spellings(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "1.5,-2\n1234.25,4",
        "\xEF\xBB\xBFx,y\r\n1.5,-2\r\n1234.25,4\r\n",
        "x;y\n1,5;-2\n1234,25;4\n",
        "Title, with a comma\n\n;;\nx;y;\n1,5;-2;\n;;\n1.234,25;4;\n\n",
        "2024 results\nx,y\n1.5,-2\n1234.25,4\n",
        "sep=;\n1.5;-2\n1'234.25;4\n",
        "\"a\nb\",\"c, \"\"d\"\"\"\n\"1.5\",\"-2\"\n\"1,234.25\",\"4\"\n",
        "\"1,5\",-2\n\"1\u00A0234,25\",4\n",
        "1,5\t\u22122\r1234,25\t+4\r",
        "# from numpy\n 1.5e0  -2.0E+00\n1.23425e3 4.\n# the end",
        "#I/O test\n#VERSION 2\n#2024/01/02\n#X,Y\n1.5,-2\n#7,8\n1234.25,4\n",
        "x,y,remark\n1.5,-2,checked\n1234.25,4,\n",
        ",x,y\n0,1.5,-2\n1,1234.25,4\n",
        ",,\n,1.5 , -2\n,1234.25,4\n\x1A",
    };
    for (size_t k = 0; k < COUNT_OF(spellings); k++)
        check_csv(spellings[k], 2, (const double[]){1.5, -2, 1234.25, 4}, 4);
}

static void one_column_in_many_spellings(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "1.5\n2\n1000",
        "value\n1,5\n2\n1000\n",
        "1,5\n2,0\n1000,0\n",
        "1.5,2,1000\n",
        "1.5,\n2,\n1000,\n",
        "1,5;\n2;\n1.000;\n",
        "my values\n1.5\n2\n1 000\n",
        "1.5\n2\n\"1,000\"\n",
        "#Comment\nYear,2024\nx\n1.5\n2\n1e3\n",
    };
    for (size_t k = 0; k < COUNT_OF(spellings); k++)
        check_csv(spellings[k], 1, (const double[]){1.5, 2, 1000}, 3);
    check_csv("TRUE\nfalse\n-inf\n.5", 1, (const double[]){1, 0, -INFINITY, 0.5}, 4);
    check_csv("1.234\n5.678", 1, (const double[]){1.234, 5.678}, 2);
    check_csv("1,234;5,678", 2, (const double[]){1.234, 5.678}, 2);
}

static void what_is_not_certain_is_refused(void **state) {
    (void)state;
    static const struct {
        const char *content;
        size_t columns;
        const char *words;
    } cases[] = {
        {"", 1, "no numbers"},
        {"x,y\n", 2, "line 1: 'x,y'"},
        {"1,2\n3\n", 2, "line 2 has 1 column"},
        {"1,,3\n", 3, "line 1, column 2 is empty"},
        {"1,2\n,4\n", 2, "line 2, column 1 is empty"},
        {"x,y\n,2\n3,4\n", 2, "line 2, column 1 is empty"},
        {"x,y\nN/A,2\n3,4\n", 2, "line 2, column 1: 'N/A' is not a number"},
        {"x\n#DIV/0!\n2\n", 1, "line 2, column 1: '#DIV/0!'"},
        {"x\n$1.50\n2\n", 1, "line 2, column 1: '$1.50'"},
        {"x\nabout 1.5\n2\n", 1, "line 2, column 1"},
        {"\uFF11\n2\n", 1, "line 1, column 1"},
        {"1\n#N/A\n", 1, "line 2, column 1: '#N/A'"},
        {"1;2;3\n#NV;5;6\n", 3, "line 2, column 1: '#NV'"},
        {"#NV\n1\n", 1, "line 1, column 1: '#NV'"},
        {"1;2\n#N/D;#N/D\n", 2, "line 2, column 1: '#N/D'"},
        {"1\n#\u041D/\u0414\n2\n", 1, "line 2, column 1"},
        {"1\t2\n#\u00A1DIV/0!\t4\n", 2, "line 2, column 1"},
        {"1 2\n#\u00BFNOMBRE? 4\n", 2, "line 2, column 1"},
        {"1,2\n#SAKNAS,4.5\n", 2, "line 2, column 1: '#SAKNAS'"},
        {"x,y,z\n1,2,word\n3,4,5\n", 2, "line 3 has 3 columns"},
        {"1.5%\n2\n", 1, "'1.5%' is not a number"},
        {"1\n0x10\n", 1, "'0x10' is not a number"},
        {"1\n1e999\n", 1, "'1e999' is not a number"},
        {"1.5;2\n3,5;4\n", 2, "line 1 has a decimal point (1.5) but line 2 a decimal comma (3,5)"},
        {"1,234\n5,678\n", 1, "1,234 could have a decimal mark or a thousands separator"},
        {"1.234;5\n", 2, "1.234 could have a decimal mark or a thousands separator"},
        {"x,y\n1,2\n3,4\n", 1, "line 2 has 2 columns"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        table numbers;
        const table_desc desc = {.columns = cases[k].columns};
        assert_fails(table_from_csv(cases[k].content, strlen(cases[k].content), &desc, &numbers, &test_error),
                     WG_BAD_INPUT, cases[k].words);
        table_free(&numbers);
    }
}

static void keep_note(void *kept, const char *message) {
    text_printf(kept, "%s\n", message);
}

static void comments_are_counted_in_a_note(void **state) {
    (void)state;
    static const char content[] = "1,2\n#3,4\n5,6\n# the end\n";
    text said = {0};
    table numbers;
    const table_desc desc = {.columns = 2, .notes = &(wg_notes){keep_note, &said}};
    assert_int_equal(table_from_csv(content, strlen(content), &desc, &numbers, &test_error), WG_OK);
    assert_int_equal(numbers.rows, 2);
    assert_string_equal(text_string(&said),
                        "2 lines start with '#', so they are skipped as comments; the first is line 2\n");
    table_free(&numbers);
    text_free(&said);
}

static void bad_npy_files_are_refused(void **state) {
    (void)state;
    static const struct {
        const char *descr, *shape, *words;
    } cases[] = {
        {"'<f4'", "(3, 3)", "fewer than its header promises"},
        {"'<f4'", "(3,)", "more than its header promises"},
        {"'<f4'", "(3, 2)", "last axis (2)"},
        {"'<f4'", "(0, 3)", "empty"},
        {"'<f4'", "(4294967296, 4294967296)", "header is damaged"},
        {"'<c8'", "(3,)", "'<c8' are not supported"},
        {"'|O'", "(3,)", "'|O' are not supported"},
        {"[('a', [('b', '<f4')])]", "(6,)", "records inside records"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        char file[128 + 24] = NPY_MAGIC "\x01\x00\x76";
        (void)snprintf(file + 10, 118, "{'descr': %s, 'fortran_order': False, 'shape': %s, }", cases[k].descr,
                       cases[k].shape);
        table numbers;
        assert_fails(table_from_npy(file, sizeof file, &(table_desc){.columns = 3}, &numbers, &test_error),
                     WG_BAD_INPUT, cases[k].words);
        table_free(&numbers);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_table_in_many_spellings),    cmocka_unit_test(one_column_in_many_spellings),
        cmocka_unit_test(what_is_not_certain_is_refused), cmocka_unit_test(comments_are_counted_in_a_note),
        cmocka_unit_test(bad_npy_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
