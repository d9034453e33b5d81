#include "base/suggest.h"
#include "test.h"

static const struct {
    const char *word, *candidates, *expected;
} slips[] = {
    {"gpus", "gpu gpulong compute", "gpu"}, {"partiton", "partition priority", "partition"},
    {"tiem", "time tmp", "time"},           {"GPU-small", "gpu_small gpu_large", "gpu_small"},
    {"teaching", "gpu_small", NULL},        {"gpu3", "gpu1 gpu2", NULL},
};

TEST_EACH(only_one_near_candidate_is_suggested, slips)
{
    Strings candidates = text_split(arena, slips[row].candidates, ' ');
    ck_assert_pstr_eq(suggest_from(slips[row].word, &candidates), slips[row].expected);
}
