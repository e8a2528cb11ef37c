// Reading files, and writing them whole or not at all. Each test runs in an empty folder.
#include "support/test.h"

#include "core/file.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

// Hidden ones too.
static size_t count_files(bool removing) {
    glob_t found = {0};
    (void)glob("{*,.[!.]*}", GLOB_BRACE, NULL, &found);
    const size_t count = found.gl_pathc;
    for (size_t k = 0; removing && k < count; k++)
        unlink(found.gl_pathv[k]);
    globfree(&found);
    return count;
}

static int enter_folder(void **state) {
    char *folder = strdup("/tmp/wavegrid-test-XXXXXX");
    *state = folder;
    return !folder || !mkdtemp(folder) || chdir(folder) != 0;
}

static int leave_folder(void **state) {
    count_files(true);
    const int failed = chdir("/") != 0 || rmdir(*state) != 0;
    free(*state);
    return failed;
}

static void assert_holds(const char *path, const char *expected) {
    text bytes = {0};
    assert_ok(file_read(path, "file", 100, &bytes, &test_error));
    assert_string_equal(text_string(&bytes), expected);
    text_free(&bytes);
}

static void reading_stops_at_the_limit(void **state) {
    (void)state;
    text bytes = {0};
    assert_ok(file_write("five", "12345", 5, &test_error));
    assert_ok(file_read("five", "file", 5, &bytes, &test_error));
    assert_fails(file_read("five", "list", 4, &bytes, &test_error), WG_BAD_INPUT, "list 'five' is larger");
    assert_fails(file_read("/dev/zero", "list", 1 << 20, &bytes, &test_error), WG_BAD_INPUT,
                 "limit of 1 MiB");
    assert_fails(file_read("none", "list", 9, &bytes, &test_error), WG_BAD_INPUT, "No such file");
    assert_fails(file_read(".", "list", 9, &bytes, &test_error), WG_BAD_INPUT, "Is a directory");
    text_free(&bytes);
    require(path_has_extension("a.b.PNG", ".png") && !path_has_extension("png", ".png"));
}

static void an_older_file_stands_until_the_commit(void **state) {
    (void)state;
    assert_ok(file_write("out", "old", 3, &test_error));
    output_file file;
    assert_ok(output_open(&file, "out", &test_error));
    assert_ok(output_write(&file, "lost", 4, &test_error));
    assert_int_equal(output_finish(&file, WG_CANCELLED, &test_error), WG_CANCELLED);
    assert_ok(output_open(&file, "out", &test_error));
    assert_ok(output_write(&file, "new", 3, &test_error));
    assert_int_equal(fflush(file.draft.stream), 0);
    assert_holds("out", "old");
    assert_ok(output_commit(&file, &test_error));
    assert_holds("out", "new");
    assert_int_equal(count_files(false), 1);
}

static void replacing_keeps_links_and_permissions(void **state) {
    (void)state;
    assert_ok(file_write("real", "old", 3, &test_error));
    require(chmod("real", 0600) == 0 && symlink("real", "link") == 0);
    assert_ok(file_write("link", "new", 3, &test_error));
    assert_holds("real", "new");
    struct stat found;
    require(lstat("link", &found) == 0 && S_ISLNK(found.st_mode));
    require(stat("real", &found) == 0 && (found.st_mode & 0777) == 0600);
}

static void a_pipe_is_written_to_and_not_replaced(void **state) {
    (void)state;
    require(mkfifo("pipe", 0600) == 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_ok(file_write("pipe", "abc", 3, &test_error));
    char received[8] = "";
    assert_int_equal(read(reader, received, sizeof received - 1), 3);
    assert_string_equal(received, "abc");
    close(reader);
}

static void a_failed_write_leaves_the_older_file(void **state) {
    (void)state;
    assert_ok(file_write("out", "old", 3, &test_error));
    struct rlimit before;
    require(getrlimit(RLIMIT_FSIZE, &before) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    require(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max}) == 0);
    const wg_status status = file_write("out", "far too long", 12, &test_error);
    require(setrlimit(RLIMIT_FSIZE, &before) == 0);
    assert_fails(status, WG_SYSTEM_ERROR, "cannot write 'out': File too large");
    assert_holds("out", "old");
    assert_int_equal(count_files(false), 1);
    assert_fails(file_write("none/out", "x", 1, &test_error), WG_SYSTEM_ERROR, "No such file");
    assert_fails(file_write(".", "x", 1, &test_error), WG_SYSTEM_ERROR, "Is a directory");
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(reading_stops_at_the_limit),
        IN_FOLDER(an_older_file_stands_until_the_commit),
        IN_FOLDER(replacing_keeps_links_and_permissions),
        IN_FOLDER(a_pipe_is_written_to_and_not_replaced),
        IN_FOLDER(a_failed_write_leaves_the_older_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
