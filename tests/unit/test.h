/* TEST(name) { ... } defines a Check test and enrols it. Each file is a suite, named by its path below
 * tests/unit, so `CK_RUN_SUITE=base/text_test.c build/unit-tests` runs one file. */
#pragma once

#include "base/source.h"

#include <check.h>

/* Fresh for each test. */
extern Arena *arena;

const Source *test_source(const char *text);
void test_enrol(const char *file, const TTest *test, int rows);

#define TEST_TIMES(name, rows)                                                                               \
    static void name##_body(int row);                                                                        \
    __attribute__((constructor)) static void name##_enrol(void)                                              \
    {                                                                                                        \
        static const TTest test = {#name, name##_body, __FILE__, __LINE__};                                  \
        test_enrol(__FILE__, &test, (int)(rows));                                                            \
    }                                                                                                        \
    static void name##_body(int row __attribute__((unused)))

#define TEST(name) TEST_TIMES(name, 1)
/* Runs once for each `row` of the table. */
#define TEST_EACH(name, table) TEST_TIMES(name, COUNT_OF(table))
