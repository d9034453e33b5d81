/* Looking up a place in an ordered list of spans. */
#include "shell/surface.h"

const Span *spans_find(const Spans *spans, uint32_t offset)
{
    size_t low = 0, high = spans->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (spans->items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < spans->count && spans->items[low].start <= offset ? &spans->items[low] : NULL;
}
