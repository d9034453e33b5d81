#include "test.h"

#include <stdlib.h>
#include <string.h>

Arena *arena;
static SRunner *runner;

static void set_up(void)
{
    arena = arena_create();
}

static void tear_down(void)
{
    arena_destroy(arena);
}

const Source *test_source(const char *text)
{
    return source_create(arena, "job.sh", text, strlen(text));
}

void test_enrol(const char *file, const TTest *test, int rows)
{
    static const char *current_file;
    static TCase *current_case;
    if (!runner)
        runner = srunner_create(NULL);
    if (!text_equal(file, current_file)) {
        Suite *suite = suite_create(file + strlen("tests/unit/"));
        current_file = file;
        current_case = tcase_create("all");
        tcase_add_checked_fixture(current_case, set_up, tear_down);
        tcase_set_timeout(current_case, 300);
        suite_add_tcase(suite, current_case);
        srunner_add_suite(runner, suite);
    }
    tcase_add_loop_test(current_case, test, 0, rows);
}

int main(void)
{
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
