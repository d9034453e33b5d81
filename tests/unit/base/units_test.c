#include "base/units.h"
#include "test.h"

enum { REFUSED = -1 };

typedef struct {
    const char *text;
    int64_t amount;
} Row;

static const Row durations[] = {
    {"90m", 5400},        {"1.5 h", 5400},        {"1h30m", 5400},      {"2 Days", 172800},
    {"36:00:00", 129600}, {"1-12:00:01", 129601}, {"12", REFUSED},      {"12:00", REFUSED},
    {"", REFUSED},        {"3 weeks", REFUSED},   {"1:2:3:4", REFUSED}, {"999999999999999999d", REFUSED},
};

TEST_EACH(durations_are_read_as_people_type_them, durations)
{
    int64_t seconds = 0;
    ck_assert_int_eq(units_parse_duration(durations[row].text, &seconds) ? seconds : REFUSED,
                     durations[row].amount);
}

static const Row sizes[] = {
    {"1.5G", 1536 * MIB}, {"4 GiB", 4 * GIB}, {"16gb", 16 * GIB}, {"0", 0},
    {"16", REFUSED},      {"4G4", REFUSED},   {"-1G", REFUSED},   {"99999999999T", REFUSED},
};

TEST_EACH(sizes_need_a_unit, sizes)
{
    int64_t bytes = 0;
    ck_assert_int_eq(units_parse_size(sizes[row].text, &bytes) ? bytes : REFUSED, sizes[row].amount);
}

TEST(amounts_are_written_exactly)
{
    ck_assert_str_eq(units_duration_in_words(arena, 129600), "1 day 12 hours");
    ck_assert_str_eq(units_duration_in_words(arena, 0), "0 seconds");
    ck_assert_str_eq(units_duration_as_clock(arena, 129661), "36:01:01");
    ck_assert_str_eq(units_size_in_words(arena, 64 * GIB), "64 GiB");
    ck_assert_str_eq(units_size_in_words(arena, 128001 * MIB), "128001 MiB");
}
