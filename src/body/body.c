#include "body/body.h"

const Body *body_read(Arena *arena, const Source *source, const Submission *submission,
                      const Platform *platform)
{
    (void)submission;
    (void)platform;
    Body *body = ARENA_NEW(arena, Body);
    *body = (Body){.arena = arena, .state = BODY_NOT_SHELL, .source = source};
    return body;
}

const char *body_state_reason(const Body *body)
{
    return body->state == BODY_READ ? NULL : "it is not a shell script";
}

const Command *body_find(const Body *body, const char *names)
{
    ARRAY_EACH(command, &body->commands)
        if (command_is(*command, names))
            return *command;
    return NULL;
}
