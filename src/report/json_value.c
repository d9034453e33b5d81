#include "report/json_value.h"

#include "base/utf8.h"

json_t *json_value_text(Arena *arena, const char *text)
{
    return text ? json_string(utf8_repair(arena, text)) : json_null();
}

void json_value_write_item(FILE *stream, json_t *value, size_t index)
{
    fputs(index ? ",\n  " : "\n  ", stream);
    json_dumpf(value, stream, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    json_decref(value);
}
