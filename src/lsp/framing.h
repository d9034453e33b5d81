/* The base protocol: messages, each behind a Content-Length header. */
#pragma once

#include "base/text.h"

#include <jansson.h>
#include <stdio.h>

/* Holds the largest script that is checked, even with every byte of it escaped. */
enum { MESSAGE_SIZE_LIMIT = 32 * 1024 * 1024 };

typedef enum { FRAME_INCOMPLETE, FRAME_MESSAGE, FRAME_BAD_HEADER, FRAME_TOO_LARGE, FRAME_BAD_JSON } FrameKind;

typedef struct {
    FrameKind kind;
    json_t *message; /* the caller's to release */
} Frame;

/* Zeroed, it awaits a header. */
typedef struct {
    char line[256]; /* the end of the header line so far */
    size_t line_length;
    bool in_header, has_length;
    bool is_lost; /* a fault has been reported, and all is passed over up to the next Content-Length */
    size_t expected, received;
    Arena *arena; /* of the body, while there is one */
    char *body;
} Framer;

/* Takes bytes from `*next` up to the end of one frame, or else up to `end`. */
Frame framer_take(Framer *framer, const char **next, const char *end);
void framer_release(Framer *framer);
/* Releases the message. */
void frame_write(FILE *stream, json_t *message);
