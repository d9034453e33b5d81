/* Peeling the commands that only start another: where their own options end, and the program begins. */
#include "body/reader.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *names;
    WrapperKind kind;
    const char *subcommands; /* one of which must follow; or NULL */
    const char *valued;      /* options that take the next word */
    const char *paired;      /* options that take the next two */
    bool has_operand;        /* a word between its options and the program */
} WrapperForm;

static const WrapperForm forms[] = {
    {"srun", WRAPPER_SRUN},
    {"mpirun mpiexec mpiexec.hydra mpirun.openmpi mpiexec.openmpi mpirun.mpich mpiexec.mpich mpiexec_mpt "
     "orterun prterun",
     WRAPPER_MPI, NULL,
     "-n -np --np --n -c -N -ppn --ppn -perhost -npernode --npernode -npersocket --npersocket -x -H -host "
     "--host -hosts --hosts "
     "-f -hostfile --hostfile -machinefile --machinefile -rankfile --rankfile -rf -map-by --map-by -bind-to "
     "--bind-to -rank-by "
     "--rank-by -wdir --wdir -wd --prefix -d --depth --cpu-bind --gpu-bind --mem-bind --env -envlist "
     "--envlist -genvlist -bootstrap "
     "-launcher -iface --output-filename --stdin --timeout --cpus-per-proc --cpu-set --cpu-list --app "
     "-configfile --pmi -binding",
     "-mca --mca -gmca --gmca --prtemca --pmixmca -genv --genv -env"},
    {"ibrun aprun jsrun pbsdsh mpprun charmrun blaunch horovodrun", WRAPPER_REMOTE, NULL,
     "-n -np -N -d -j -cc -S -o -r -a -c -g -b -e -H -L -m -h -p -l"},
    {"pdsh clush", WRAPPER_REMOTE, NULL, "-w -x -f -R -l -u"},
    {"ssh pbs_tmrsh", WRAPPER_REMOTE, NULL, "-b -c -D -E -e -F -i -J -L -l -m -O -o -p -R -S -W", NULL, true},
    {"apptainer singularity", WRAPPER_CONTAINER, "exec run shell instance",
     "-B --bind --mount --env --env-file -H --home --pwd --cwd -W --workdir -o --overlay -S --scratch --app "
     "--hostname --network "
     "--network-args --dns --security --fusemount --no-mount --cpus --memory --add-caps --drop-caps "
     "--apply-cgroups",
     NULL, true},
    {"conda mamba micromamba", WRAPPER_PACKAGES, "run", "-n --name -p --prefix --cwd -r --root-prefix"},
    {"uv poetry pixi pipenv pdm hatch", WRAPPER_PACKAGES, "run",
     "--with --python -p --project --directory --extra --group --env-file --package -e --environment "
     "--manifest-path --index"},
    {"env", WRAPPER_PLAIN, NULL, "-u --unset -C --chdir"},
    {"time", WRAPPER_PLAIN, NULL, "-f --format -o --output"},
    {"timeout", WRAPPER_PLAIN, NULL, "-s --signal -k --kill-after", NULL, true},
    {"taskset", WRAPPER_PLAIN, NULL, "", NULL, true},
    {"nohup exec setsid unbuffer", WRAPPER_PLAIN, NULL, "-a"},
    {"stdbuf nice ionice", WRAPPER_PLAIN, NULL, "-i -o -e -n -c"},
    {"numactl", WRAPPER_PLAIN, NULL, "-N -m -C -i -p --cpunodebind --membind --physcpubind --interleave"},
    {"sudo", WRAPPER_PLAIN, NULL, "-u -g"},
    {"nsys", WRAPPER_PLAIN, "profile",
     "-o --output -t --trace -s --sample -f --force-overwrite -c --capture-range -d -y -w -x --stats"},
};

bool program_is_python(const char *name)
{
    const char *version = name + strcspn(name, "0123456789.");
    return text_starts_with(name, "python") && version == name + strlen("python") &&
           !version[strspn(version, "0123456789.")];
}

static const char *name_of(const Word *word)
{
    const char *name = text_basename(word->text);
    return strstr(name, UNKNOWN_MARK) ? "" : name;
}

static Words slice(const Words *words, size_t start, size_t end)
{
    return (Words){words->items + start, end - start, 0};
}

static size_t skip_options(const WrapperForm *form, const Words *words, size_t at)
{
    while (at < words->count && words->items[at]->text[0] == '-') {
        const char *option = words->items[at++]->text,
                   *next = at < words->count ? words->items[at]->text : "";
        if (text_equal(option, "--"))
            break;
        if (form->paired && text_in(option, form->paired))
            at += strchr(next, '=') ? 1 : 2;
        else if (text_in(option, form->valued) ||
                 (!form->has_operand && !strchr(option, '=') && text_to_number(next, &(int64_t){0})))
            at++;
    }
    return at < words->count ? at : words->count;
}

/* An unknown word followed by an option, or by a program that is known, holds options itself. */
static bool hides_options(const Words *words, size_t at, bool before_operand)
{
    if (at + 1 >= words->count || !text_equal(words->items[at]->text, UNKNOWN_MARK) ||
        !words->items[at]->may_split)
        return false;
    const Word *next = words->items[at + 1];
    if (before_operand)
        return next->text[0] == '-' || text_ends_with(next->text, ".sif") ||
               text_equal(next->text, UNKNOWN_MARK);
    return program_is_python(name_of(next)) ||
           text_in(name_of(next), "bash sh torchrun accelerate deepspeed singularity apptainer");
}

static size_t end_of_options(Reader *reader, const Command *command, const WrapperForm *form,
                             Wrapper *wrapper, size_t at)
{
    const Words *words = &command->words;
    for (;; at++) {
        if (form->kind == WRAPPER_SRUN) {
            Words rest = slice(words, at, words->count);
            Invocation invocation = invocation_of(reader, NULL, SUBMIT_SRUN, wrapper->word, &rest);
            at += sched_first_operand(reader->arena, &invocation);
        } else {
            at = skip_options(form, words, at);
        }
        if (!hides_options(words, at, form->has_operand) || !reader_spend(reader, words->count))
            return at;
        wrapper->doubtful = true;
    }
}

static size_t read_environment(Reader *reader, const Command *command, const Wrapper *wrapper, size_t at)
{
    const Word *unset = words_value(reader->arena, &wrapper->arguments, "-u --unset");
    if (unset && unset->known)
        assign(reader, ASSIGNMENT_UNSET, unset->text, unset->span,
               word_from_fragments(reader->arena, (Fragments){0}, unset->span));
    while (at < command->words.count && assign_from_word(reader, command->words.items[at], ASSIGNMENT_PREFIX))
        at++;
    return at;
}

/* Each of these returns where the wrapped command starts, or 0 if the word at `start` wraps none. */

static size_t peel_listed(Reader *reader, const Command *command, Wrapper *wrapper, size_t start)
{
    const Words *words = &command->words;
    const WrapperForm *form = forms;
    while (form < forms + COUNT_OF(forms) && !text_in(wrapper->name, form->names))
        form++;
    if (form == forms + COUNT_OF(forms))
        return 0;
    size_t at = start + 1;
    if (form->subcommands) {
        at = skip_options(form, words, at);
        if (at == words->count || !word_is(words->items[at], form->subcommands))
            return 0;
        wrapper->subcommand = words->items[at++];
        if (word_is(wrapper->subcommand, "instance") &&
            (at == words->count || !word_is(words->items[at++], "start run")))
            return 0;
    }
    wrapper->kind = form->kind;
    at = end_of_options(reader, command, form, wrapper, at);
    wrapper->arguments = slice(words, start + 1, at);
    if (form->has_operand && at < words->count)
        wrapper->operand = words->items[at++];
    if (text_in(wrapper->name, "env time"))
        at = read_environment(reader, command, wrapper, at);
    return at;
}

static size_t peel_interpreter(const Command *command, Wrapper *wrapper, size_t start)
{
    const Words *words = &command->words;
    bool is_shell = program_is_shell(wrapper->name);
    if (!is_shell && !program_is_python(wrapper->name))
        return 0;
    for (size_t at = start + 1; at + 1 < words->count && words->items[at]->text[0] == '-'; at++) {
        const char *option = words->items[at]->text;
        if (option[1] != '-' && (is_shell ? strchr(option, 'c') != NULL : text_ends_with(option, "m"))) {
            wrapper->kind = is_shell ? WRAPPER_SHELL : WRAPPER_MODULE;
            wrapper->arguments = slice(words, start + 1, at + 1);
            return at + 1;
        }
        at += text_in(option, "-W -X") || (is_shell && text_ends_with(option, "o"));
    }
    return 0;
}

static const Word *script_of(const Command *command)
{
    if (!program_is_python(command->name) && !program_is_shell(command->name) &&
        !command_is(command, "source . Rscript julia perl"))
        return NULL;
    ARRAY_EACH(word, &command->arguments) {
        if (word_is(*word, "-c -e -"))
            return NULL;
        if ((*word)->text[0] != '-' && (word == command->arguments.items || !word_is(word[-1], "-W -X")))
            return *word;
    }
    return NULL;
}

void peel_wrappers(Reader *reader, Command *command)
{
    enum { WRAPPER_LIMIT = 16 };
    const Words *words = &command->words;
    size_t program = 0, arguments = 1;
    bool reads_text = false;
    for (int count = 0; count < WRAPPER_LIMIT; count++) {
        Wrapper found = {.name = name_of(words->items[program]), .word = words->items[program]};
        size_t next = peel_listed(reader, command, &found, program);
        next = next ? next : peel_interpreter(command, &found, program);
        if (!next)
            break;
        Wrapper *wrapper = memcpy(ARENA_NEW(reader->arena, Wrapper), &found, sizeof found);
        wrapper->doubtful |= words_doubtful(&wrapper->arguments);
        if (wrapper->kind <= WRAPPER_REMOTE)
            wrapper->step = step_read(reader, command, wrapper);
        command->step = command->step ? command->step : wrapper->step;
        ARRAY_PUSH(reader->arena, &command->wrappers, wrapper);
        reads_text = wrapper->kind == WRAPPER_SHELL || text_in(wrapper->name, "ssh pdsh clush");
        arguments = next;
        if (next >= words->count || reads_text || word_is(wrapper->subcommand, "instance"))
            break;
        program = next;
        arguments = next + 1;
    }
    command->program = words->items[program];
    command->name = name_of(command->program);
    command->arguments = slice(words, arguments, words->count);
    command->script = reads_text ? NULL : script_of(command);
}
