/* Telling a job's work from its housekeeping. */
#include "body/reader.h"

#include <string.h>

static const char utilities[] =
    ": . [ alias bg break builtin cd command continue declare dirs disown echo eval exec exit export false "
    "fg getopts "
    "hash jobs kill let local mapfile popd printf pushd pwd read readarray readonly return set shift shopt "
    "source test "
    "time times trap true type typeset ulimit umask unalias unset wait "
    "awk basename bc cat chgrp chmod chown cmp column comm cp cut date df diff dirname du egrep env expr "
    "fgrep file "
    "find free gawk getent grep gunzip gzip head host hostname id ifconfig ip jq killall ldd ln locale ls "
    "lscpu lsof "
    "mail mailx md5sum mkdir mkfifo mktemp mv netstat nl nproc nslookup od paste pgrep ping pkill printenv "
    "ps "
    "readlink realpath rename rev rm rmdir rsync scp sed seq shuf sleep sort ss stat sync tac tail tar tee "
    "top touch "
    "tput tr tree uname uniq unzip uptime wc whereis which who whoami yes zcat zip "
    "module ml spack conda mamba micromamba activate deactivate workon virtualenv pip pip3 git curl wget "
    "nvidia-smi rocm-smi amd-smi xpu-smi nvcc dcgmi gpustat "
    "sacct scancel scontrol seff sinfo squeue sstat sbatch sbcast qstat qdel qsub qalter pbsnodes";

bool program_is_shell(const char *name)
{
    return text_in(name, "bash sh zsh dash ksh");
}

CommandKind program_kind(const Command *command)
{
    const char *name = command->name;
    if (!*name)
        return COMMAND_UNKNOWN;
    if (program_is_shell(name) || text_in(name, "csh tcsh") || shell_is_script_name(name) ||
        text_ends_with(name, ".csh"))
        return COMMAND_SCRIPT;
    if (text_in(name, utilities))
        return COMMAND_UTILITY;
    bool only_reports =
        command->arguments.count == 1 && word_is(command->arguments.items[0], "--version -V --help");
    return only_reports || (command_is(command, "venv uv") && !command->step) ? COMMAND_UTILITY
                                                                              : COMMAND_PROGRAM;
}
