#include "base/utf8.h"

#include <string.h>

size_t utf8_decode(const char *text, size_t available, uint32_t *code_point)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code_point = bytes[0] < 0x80 ? bytes[0] : UTF8_REPLACEMENT;
    size_t length = bytes[0] >= 0xF8   ? 1
                    : bytes[0] >= 0xF0 ? 4
                    : bytes[0] >= 0xE0 ? 3
                    : bytes[0] >= 0xC0 ? 2
                                       : 1;
    if (length == 1 || length > available)
        return 1;

    uint32_t value = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 1;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (value < least[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 1;
    *code_point = value;
    return length;
}

size_t utf8_count(const char *text, size_t length)
{
    size_t count = 0;
    uint32_t code_point = 0;
    for (size_t i = 0; i < length; count++)
        i += utf8_decode(text + i, length - i, &code_point);
    return count;
}

const char *utf8_repair(Arena *arena, const char *text)
{
    Buffer repaired = {.arena = arena};
    size_t length = strlen(text);
    for (size_t i = 0, size = 0; i < length; i += size) {
        uint32_t code_point = 0;
        size = utf8_decode(text + i, length - i, &code_point);
        if (code_point == UTF8_REPLACEMENT)
            buffer_add(&repaired, "\xEF\xBF\xBD");
        else
            buffer_add_bytes(&repaired, text + i, size);
    }
    return buffer_text(&repaired);
}
