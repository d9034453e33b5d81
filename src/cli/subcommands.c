#include "cli/command.h"

extern const Subcommand command_check;
extern const Subcommand command_show;

const Subcommand *const subcommands[] = {
    &command_check,
    &command_show,
    NULL,
};
