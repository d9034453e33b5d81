#include "sched/pbs/values.h"

#include "base/units.h"
#include "sched/token.h"

#include <ctype.h>
#include <string.h>

bool pbs_parse_duration(const char *text, bool torque, int64_t *seconds)
{
    static const int64_t scales[] = {1, MINUTE, HOUR, DAY};
    int64_t fields[COUNT_OF(scales)] = {0};
    size_t count = 0;
    do {
        if (count == (torque ? 4U : 3U) || (!text_scan_number(&text, &fields[count]) && (*text || !count)))
            return false;
        count++;
    } while (*text == ':' && text++);
    *seconds = *text == '.' && text[1] >= '5';
    if (*text == '.')
        text += 1 + strspn(text + 1, DIGITS);
    for (size_t i = 0; i < count; i++)
        *seconds = amount_add(*seconds, amount_multiply(fields[i], scales[count - 1 - i]));
    return !*text && *seconds != UNBOUNDED;
}

bool pbs_parse_size(const char *text, int64_t *bytes)
{
    static const char scales[] = "kmgtp";
    text += *text == '+';
    if (!text_scan_number(&text, bytes))
        return false;
    const char *scale = *text ? strchr(scales, tolower((unsigned char)*text)) : NULL;
    if (scale && text++)
        *bytes = amount_multiply(*bytes, KIB << (10 * (scale - scales)));
    if (text_equal_any_case(text, "w"))
        *bytes = amount_multiply(*bytes, (int64_t)sizeof(int64_t));
    return !*text || text_equal_any_case(text, "b") || text_equal_any_case(text, "w");
}

bool pbs_parse_integer(const char *text, int64_t *number)
{
    bool negative = *text == '-';
    if (!text_to_number(text + (negative || *text == '+'), number))
        return false;
    *number = negative ? -*number : *number;
    return true;
}

bool pbs_parse_typed(const char *text, ResourceType type, bool torque, int64_t *amount)
{
    *amount = 0;
    switch (type) {
    case RESOURCE_INTEGER:
        return pbs_parse_integer(text, amount);
    case RESOURCE_SIZE:
        return pbs_parse_size(text, amount);
    case RESOURCE_DURATION:
        return pbs_parse_duration(text, torque, amount);
    case RESOURCE_BOOLEAN:
        return text_in(text, "t T y Y 1 f F n N 0") || text_equal_any_case(text, "true") ||
               text_equal_any_case(text, "false");
    default:
        return true;
    }
}

static bool skip(const char **cursor, char character)
{
    bool found = **cursor == character;
    *cursor += found;
    return found;
}

bool pbs_parse_array(const char *text, bool torque, JobArray *array)
{
    *array = (JobArray){array->state, array->span, .first = UNBOUNDED};
    do {
        int64_t first = 0, step = 1;
        if (!text_scan_number(&text, &first))
            return false;
        int64_t last = first;
        if (skip(&text, '-') && !text_scan_number(&text, &last))
            return false;
        if (!torque && skip(&text, ':') && (!text_scan_number(&text, &step) || !step))
            return false;
        if (last < first || (last == first && !torque))
            return false;
        last -= (last - first) % step;
        array->first = first < array->first ? first : array->first;
        array->last = last > array->last ? last : array->last;
        array->count = amount_add(array->count, amount_add((last - first) / step, 1));
    } while (torque && skip(&text, ','));
    if (skip(&text, '%')) {
        if (!text_scan_number(&text, &array->at_once))
            return false;
        array->at_once = array->at_once ? array->at_once : -1;
    }
    return !*text;
}

bool pbs_is_date(const char *text)
{
    /* From the right: minute, hour, day, month. */
    static const int least[] = {0, 0, 1, 1}, most[] = {59, 23, 31, 12};
    size_t digits = strspn(text, DIGITS);
    const char *rest = text + digits;
    if (digits < 4 || digits > 12 || digits % 2 ||
        (*rest && !(*rest == '.' && strlen(rest) == 3 && token_made_of(rest + 1, DIGITS) && rest[1] <= '5')))
        return false;
    for (size_t i = 0; i < COUNT_OF(most) && 2 * i < digits; i++) {
        const char *pair = rest - 2 * (i + 1);
        int value = (pair[0] - '0') * 10 + pair[1] - '0';
        if (value < least[i] || value > most[i])
            return false;
    }
    return true;
}

/* `12`, `12[]`, `12.server` */
static bool is_job_id(const char *text, bool torque)
{
    const char *rest = text + strspn(text, DIGITS);
    if (rest == text)
        return false;
    while (skip(&rest, '[')) {
        rest += torque ? strspn(rest, DIGITS) : 0;
        if (!skip(&rest, ']'))
            return false;
    }
    return !*rest || ((*rest == '.' || *rest == '@') && rest[1]);
}

bool pbs_is_dependency(Arena *arena, const char *text, bool torque)
{
    Strings conditions = text_split(arena, text, ',');
    ARRAY_EACH(condition, &conditions) {
        Strings fields = text_split(arena, *condition, ':');
        const char *type = fields.items[0];
        if (torque && text_ends_with(type, "array"))
            type = text_copy(arena, type, strlen(type) - strlen("array"));
        if (fields.count < 2 ||
            !(text_in(type, "after afterok afternotok afterany before beforeok beforenotok beforeany on") ||
              text_in(type, torque ? "afterstart beforestart synccount syncwith" : "runone")))
            return false;
        for (size_t i = 1; i < fields.count; i++)
            if (!is_job_id(fields.items[i], torque))
                return false;
    }
    return true;
}

const char *pbs_size_text(Arena *arena, int64_t bytes)
{
    return bytes % GIB ? text_format(arena, "%lldmb", (long long)amount_divide_up(bytes, MIB))
                       : text_format(arena, "%lldgb", (long long)(bytes / GIB));
}
