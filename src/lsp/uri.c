#include "lsp/uri.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *after(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static const char *encoded_path(const char *uri)
{
    const char *path = after(uri, "file://localhost");
    path = path ? path : after(uri, "file://");
    path = path ? path : after(uri, "file:");
    return path && *path == '/' ? path : NULL;
}

const char *uri_path(Arena *arena, const char *uri)
{
    const char *at = encoded_path(uri);
    if (!at)
        return NULL;
    Buffer path = {.arena = arena};
    for (; *at; at++) {
        char byte = *at;
        if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
            at += 2;
        }
        if (!byte)
            return NULL;
        buffer_add_char(&path, byte);
    }
    return buffer_text(&path);
}
