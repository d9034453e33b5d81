#include "cli/command.h"

#include "base/suggest.h"
#include "report/escape.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

enum { OPERAND = 1, FIRST_LONG_FLAG = 256 };

const Subcommand *command_named(const char *name)
{
    for (const Subcommand *const *command = subcommands; *command; command++)
        if (text_equal((*command)->name, name))
            return *command;
    return NULL;
}

Flags command_flags(Arena *arena, const Subcommand *command)
{
    static const Flag help = {"help", NULL, "Show this help", .letter = 'h'};
    Flags flags = {0};
    for (size_t i = 0; i < MOST_FLAG_TABLES; i++)
        for (const Flag *flag = command->flags[i]; flag && flag->name; flag++)
            ARRAY_PUSH(arena, &flags, flag);
    ARRAY_PUSH(arena, &flags, &help);
    return flags;
}

static const Flag *flag_with_code(const Flags *flags, int code)
{
    if (code >= FIRST_LONG_FLAG)
        return flags->items[code - FIRST_LONG_FLAG];
    ARRAY_EACH(flag, flags)
        if (code && (*flag)->letter == code)
            return *flag;
    return NULL;
}

/* Explains getopt's complaint about `word`. */
static bool fail_on_word(Arena *arena, const Flags *flags, const char *word, Error *error)
{
    const Flag *flag = flag_with_code(flags, optopt);
    if (flag && flag->argument)
        return error_set(error, "`--%s` needs a value: --%s %s", flag->name, flag->name, flag->argument);
    if (flag)
        return error_set(error, "`--%s` takes no value", flag->name);

    word = text_copy(arena, word, strcspn(word, "="));
    Suggester suggester = {.word = word + strspn(word, "-")};
    ARRAY_EACH(known, flags)
        suggest_offer(&suggester, (*known)->name);
    if (suggest_result(&suggester))
        return error_set(error, "unknown flag `%s`; did you mean `--%s`?", word, suggest_result(&suggester));
    return error_set(error, "unknown flag `%s`", word);
}

static bool add_flag(Arguments *arguments, const Flag *flag, const char *value, Error *error)
{
    if (flag->choices) {
        Strings choices = text_split(arguments->arena, flag->choices, ' ');
        const char *choice = text_lower(arguments->arena, value);
        if (!strings_contain(&choices, choice))
            return error_set(error, "`--%s` takes %s, not `%s`", flag->name,
                             strings_in_prose(arguments->arena, &choices, "or"), value);
        value = choice;
    }
    ARRAY_PUSH(arguments->arena, &arguments->flags, (GivenFlag){flag, value});
    return true;
}

bool arguments_parse(Arguments *arguments, const Subcommand *command, int argc, char **argv, Error *error)
{
    Arena *arena = arguments->arena;
    Flags flags = command_flags(arena, command);
    struct option *options = arena_alloc(arena, (flags.count + 1) * sizeof *options);
    Buffer letters = {.arena = arena};
    buffer_add(&letters, command->flags_end_at_operand ? "+:" : "-:");
    for (size_t i = 0; i < flags.count; i++) {
        const Flag *flag = flags.items[i];
        options[i] = (struct option){flag->name, flag->argument ? required_argument : no_argument, NULL,
                                     FIRST_LONG_FLAG + (int)i};
        if (flag->letter)
            buffer_format(&letters, "%c%s", flag->letter, flag->argument ? ":" : "");
    }

    for (;;) {
        const char *word = argv[optind];
        int code = getopt_long(argc, argv, letters.bytes, options, NULL);
        if (code == -1)
            break;
        const Flag *flag = flag_with_code(&flags, code);
        if (code == OPERAND)
            ARRAY_PUSH(arena, &arguments->operands, optarg);
        else if (!flag)
            return fail_on_word(arena, &flags, word, error);
        else if (!add_flag(arguments, flag, flag->argument ? optarg : "", error))
            return false;
    }
    arguments->operands_before_dashes = arguments->operands.count;
    for (int i = optind; i < argc; i++)
        ARRAY_PUSH(arena, &arguments->operands, argv[i]);
    return true;
}

const char *arguments_value(const Arguments *arguments, const char *name)
{
    const char *value = NULL;
    ARRAY_EACH(given, &arguments->flags)
        if (text_equal(given->flag->name, name))
            value = given->value;
    return value;
}

Strings arguments_values(const Arguments *arguments, const char *name)
{
    Strings values = {0};
    ARRAY_EACH(given, &arguments->flags)
        if (text_equal(given->flag->name, name))
            ARRAY_PUSH(arguments->arena, &values, given->value);
    return values;
}

int command_fail(const char *format, ...)
{
    Arena *arena = arena_create();
    va_list values;
    va_start(values, format);
    fprintf(stderr, "gpulint: %s\n", escape_for_terminal(arena, text_vformat(arena, format, values)));
    va_end(values);
    arena_destroy(arena);
    return EXIT_TROUBLE;
}
