/* Characters that word processors and web pages put in place of plain ones. */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t code_point;
    unsigned char windows_byte; /* the same in Windows-1252, or 0 */
    const char *name, *plain;
} Typographic;

/* `first_byte` decides where the text is not UTF-8. NULL for any other character. */
const Typographic *typography_find(uint32_t code_point, char first_byte);
