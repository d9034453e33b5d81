/* The language server's framing and dispatch. Each input is served twice: as the stream itself, and as lines
 * that are each framed here, since hardly any mutation keeps a Content-Length true. */
#include "lsp/server.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void feed_stream(Server *server, const char *text, size_t size)
{
    /* In two parts, so that a frame is cut somewhere. */
    if (server_feed(server, text, size / 2))
        server_feed(server, text + size / 2, size - size / 2);
}

static void feed_lines(Server *server, const char *text, size_t size)
{
    for (size_t at = 0; at < size;) {
        const char *newline = memchr(text + at, '\n', size - at);
        size_t length = newline ? (size_t)(newline - text) - at : size - at;
        char header[64];
        snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", length);
        server_feed(server, header, strlen(header));
        server_feed(server, text + at, length);
        at += length + 1;
    }
}

static void serve(void (*feed)(Server *, const char *, size_t), const char *text, size_t size)
{
    FILE *output = fopen("/dev/null", "w");
    if (!output)
        abort();
    /* With the site fixed, no input can name a file to read. */
    Server *server =
        server_create(&(Overrides){.site = size % 2 ? "talapas" : "ncar-casper", .isolated = true}, output);
    feed(server, text, size);
    server_refresh(server);
    server_finish(server);
    fclose(output);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size) {
        serve(feed_stream, (const char *)data, size);
        serve(feed_lines, (const char *)data, size);
    }
    return 0;
}
