/* The text of a hover, in Markdown or plain. Whatever is added stays text: it cannot become a link, an image
 * or HTML. */
#pragma once

#include "base/text.h"

/* Start with (Prose){{.arena = arena}, markdown}. */
typedef struct {
    Buffer buffer;
    bool markdown;
} Prose;

void prose_add(Prose *prose, const char *format, ...) PRINTF_LIKE(2);
void prose_code(Prose *prose, const char *text);
/* These start a paragraph and a section, unless nothing has been added yet. */
void prose_paragraph(Prose *prose);
void prose_section(Prose *prose);
/* Markdown that ships with gpulint, as it stands. */
void prose_page(Prose *prose, const char *page);
