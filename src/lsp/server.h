/* A language server (LSP 3.17) that is fed its input, and answers on a stream. */
#pragma once

#include "config/resolver.h"

#include <stdio.h>

typedef struct Server Server;

/* Keeps what the overrides point to. */
Server *server_create(const Overrides *overrides, FILE *output);
/* Any part of the input. False once the client has said `exit`, or no longer reads. */
bool server_feed(Server *server, const char *bytes, size_t length);
/* For a pause in the input: catches up with profiles and configuration files that have changed. */
void server_refresh(Server *server);
/* Frees the server. Returns whether the client had asked it to shut down. */
bool server_finish(Server *server);
