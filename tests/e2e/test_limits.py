"""Bad input: each case ends in a clear answer, within 256 MB. docs/limits.md states the limits."""

import json
import os
import random
import resource
import subprocess
from pathlib import Path

from support import GPULINT, ProgramTest

SLURM = "#!/bin/bash\n#SBATCH --time=10\n"
PBS = "#!/bin/bash\n#PBS -l walltime=00:10:00\n"
WRONG = "#!/bin/bash\n#SBATCH --tme=10\n"
PROFILE = "format: 1\nscheduler: slurm\n"
MIB = 1024 * 1024
# AddressSanitizer reserves terabytes of address space.
SANITIZED = b"__asan_init" in Path(GPULINT).read_bytes()


class CappedTest(ProgramTest):
    def capped(self, *arguments, status, stdout=subprocess.PIPE, file_size=None):
        def cap():
            if not SANITIZED:
                resource.setrlimit(resource.RLIMIT_AS, (256_000_000, 256_000_000))
            if file_size is not None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))

        done = subprocess.run([GPULINT, *map(str, arguments)], stdin=subprocess.DEVNULL, stdout=stdout,
                              stderr=subprocess.PIPE, cwd=self.folder, env=self.environment, preexec_fn=cap,
                              text=True, errors="replace", timeout=300, check=False)
        self.assertNotIn("out of memory", done.stderr)
        self.assertEqual(done.returncode, status, done.stderr[:2000])
        return done

    def messages(self, text, *flags, name="job.sh", status=1):
        """The first message of each rule."""
        done = self.capped("--format", "json", *flags, self.write(name, text), status=status)
        return {finding["rule"]: finding["message"] for finding in json.loads(done.stdout)["findings"][::-1]}

    def assert_gives_up(self, text, reason, **options):
        self.assertIn(reason, self.messages(text, **options)["body-not-analysed"])

    def assert_refuses(self, reason, *arguments, **options):
        self.assertIn(reason, self.capped(*arguments, status=2, **options).stderr)


class ScriptTest(CappedTest):
    def test_noise_alone_is_no_job(self):
        self.assertEqual(self.messages(random.Random(1).randbytes(MIB), status=0), {})

    def test_noise_below_directives(self):
        for size in (200_000, 4_000_000):
            found = self.messages(WRONG.encode() + b"ls\n" + random.Random(1).randbytes(size))
            self.assertLessEqual({"unknown-option", "nul-byte", "body-not-analysed"}, set(found))

    def test_many_nul_bytes(self):
        self.assertIn("nul-byte", self.messages(SLURM + "a\0" * 2_000_000))

    def test_lines_that_end_in_cr_alone(self):
        self.assertIn("CR alone", self.messages((SLURM + "ls\n").replace("\n", "\r"))["crlf-line-endings"])
        self.capped("--fix", "job.sh", status=0)
        self.assertEqual((self.folder / "job.sh").read_bytes(), (SLURM + "ls\n").encode())

    def test_file_too_large(self):
        self.assert_refuses("larger than the limit of 4096 KiB", self.write("job.sh", SLURM + "#" * 4 * MIB))

    def test_too_many_lines(self):
        for line in ("\n", "#\r\n"):
            self.assert_gives_up(SLURM + line * MIB, "100,000 lines")

    def test_huge_command_leaves_the_directives_checked(self):
        found = self.messages(WRONG + "echo " + "a" * 3 * MIB)
        self.assertIn("unknown-option", found)
        self.assertIn("256 KiB", found["body-not-analysed"])

    def test_huge_directives(self):
        for text in (SLURM + "#SBATCH " + "-N1 " * 900_000, SLURM + "#SBATCH hetjob\n" * 90_000,
                     SLURM + "# SBATCH -N1\n" * 90_000, PBS + "#PBS -l select=" + "1:ncpus=1+" * 300_000):
            self.assert_gives_up(text, "64 KiB")
            self.assert_refuses("64 KiB", "convert", "job.sh")

    def test_directives_just_within_the_limit_are_checked(self):
        self.assertEqual(list(self.messages(SLURM + "#SBATCH -N1\n" * 5000 + "#SBATCH --tme=1\nls\n", "--select",
                                            "unknown-option,body-not-analysed")), ["unknown-option"])

    def test_huge_suppression(self):
        self.assert_gives_up(SLURM + "# gpulint disable=" + "a," * 2_000_000, "256 KiB")

    def test_deep_nesting(self):
        for opening, closing in (("$(", ")"), ("${a:-", "}"), ("( ", " )"), ("a && ", "")):
            self.assert_gives_up(SLURM + opening * 20_000 + "a" + closing * 20_000 + "\n", "200 levels")

    def test_endless_pipeline(self):
        self.assert_gives_up(SLURM + "a|" * 120_000 + "a\n", "more work")

    def test_variable_that_doubles_becomes_unknown(self):
        script = SLURM + "#SBATCH -n 1\na=9\n" + "a=$a$a\n" * 60 + "srun -n $a ./a\n"
        self.assertEqual(self.messages(script, status=0), {})

    def test_functions_that_double(self):
        functions = "".join(f"f{n + 1}() {{ f{n}; f{n}; }}\n" for n in range(60))
        self.assert_gives_up(SLURM + "f0() { ls; }\n" + functions + "f12; f60\n" * 60, "more work")

    def test_too_many_jobs(self):
        self.assert_gives_up(SLURM + "sbatch --wrap a\n" * 5000, "1,000 jobs")
        self.assert_gives_up(f"```sh\n{SLURM}ls\n```\n" * 5000, "1,000 jobs", name="page.md")

    def test_many_large_jobs(self):
        block = "```sh\n" + SLURM + "echo a b c d e f g h\n" * 5000 + "```\n"
        self.assert_gives_up(block * 16, "all the work", name="page.md")

    def test_submitting_script_that_is_too_large(self):
        self.assert_gives_up("#!/bin/bash\nsbatch a.sh\necho " + "a" * MIB, "256 KiB", status=0)

    def test_huge_array(self):
        self.assertIn("4000000", " ".join(self.messages(SLURM + "#SBATCH --array=0-99999999999\nls\n").values()))
        shown = self.capped("show", self.write("job.sh", PBS + "#PBS -J 0-99999999999\nls\n"), status=0)
        self.assertIn("100000000000", shown.stdout.replace(",", ""))

    def test_huge_host_list(self):
        self.write("pond.yaml", PROFILE + "nodes: {all: {cpus: 4, hosts: 'node[1-4]'}}\n"
                                          "partitions: {main: {nodes: [all]}}\n")
        found = self.messages(SLURM + "#SBATCH -p main -w node[1-999999999]\nls\n", "--site", "pond.yaml")
        self.assertIn("999999999", " ".join(found.values()).replace(",", ""))

    def test_numbers_that_overflow(self):
        for number in (2**63 - 2, 10**40):
            for line in ("#SBATCH -N {0} -n {0} -c {0}", "#SBATCH --mem={0}T", "#SBATCH -t {0}-{0}:{0}",
                         "#SBATCH -N 9 --gres=gpu:{0}", "#PBS -q prod\n#PBS -l select={0}:ncpus={0}:mem={0}tb"):
                site = "alcf-polaris" if "PBS" in line else "talapas"
                script = f"#!/bin/bash\n{line.format(number)}\necho $(({number} * {number} << {number}))\n"
                self.assertTrue(self.messages(script, "--site", site))
                self.capped("show", "--site", site, "job.sh", status=0)


class ProfileTest(CappedTest):
    def assert_bad_profile(self, text, reason):
        self.assert_refuses(reason, "--site", self.write("pond.yaml", text), self.write("job.sh", SLURM))

    def test_aliases_that_explode(self):
        text = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
        self.assert_bad_profile(text, "pond.yaml:2: aliases are not supported")
        self.write(".gpulint.yaml", text)
        self.assert_refuses(".gpulint.yaml:2: aliases are not supported", "job.sh")

    def test_unseen_characters_are_named(self):
        self.assert_bad_profile(PROFILE + "nodes:\n\ta: {}\n", "indent with spaces, not tabs")
        self.assert_bad_profile("format:\u00a01\nscheduler: slurm\n", "no-break space")
        self.assert_bad_profile(f"```yaml\n{PROFILE}```\n", "Markdown fence")

    def test_too_deep(self):
        self.assert_bad_profile("a: " + "[" * MIB, "limit of 32 levels")

    def test_too_large(self):
        self.assert_bad_profile(PROFILE + "#" * 4 * MIB, "larger than the limit")

    def test_too_many_values(self):
        self.assert_bad_profile(PROFILE + "complete: [" + "a," * 2_000_000 + "]", "limit of 300000 values")

    def test_loop(self):
        self.write("other.yaml", "format: 1\nextends: pond.yaml\n")
        self.assert_bad_profile("format: 1\nextends: other.yaml\n", "goes round in a loop")

    def test_long_chain(self):
        for n in range(20):
            self.write(f"{n}.yaml", f"format: 1\nextends: {n + 1}.yaml\n")
        self.assert_bad_profile("format: 1\nextends: 0.yaml\n", "limit of 16 profiles")

    def test_runaway_pattern_is_neither_a_pass_nor_a_breach(self):
        for demand in ("forbid", "require"):
            self.write("pond.yaml", PROFILE + f"rules:\n  slow: {{message: no, {demand}: {{text: '(a+)+$'}}}}\n")
            found = self.messages(SLURM + "echo " + "a" * 60 + "b\n", "--site", "pond.yaml")
            self.assertEqual(list(found), ["body-not-analysed"])
            self.assertIn("`slow`", found["body-not-analysed"])


class SurroundingsTest(CappedTest):
    def test_fifo_is_not_waited_for(self):
        os.mkfifo(self.folder / "pipe.yaml")
        os.mkfifo(self.folder / "pipe.sh")
        self.write("job.sh", WRONG)
        for arguments in (["pipe.sh"], ["/dev/zero"], ["--site", "pipe.yaml", "job.sh"],
                          ["--config", "pipe.yaml", "job.sh"]):
            self.assert_refuses("not a regular file", *arguments)
        self.assertIn("unknown-option", self.capped(".", status=1).stdout)

    def test_closed_pipe_keeps_the_status_and_is_quiet(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(self.capped(self.write("job.sh", WRONG), status=1, stdout=writer).stderr, "")

    def test_full_disk(self):
        with open("/dev/full", "wb") as full:
            for arguments in ([self.write("job.sh", WRONG)], ["new", "cpu"], ["explain"]):
                self.assert_refuses("cannot write the output", *arguments, stdout=full)

    def test_fix_that_cannot_be_saved_leaves_the_file(self):
        text = (SLURM + "ls\n").replace("\n", "\r\n")
        path = self.write("job.sh", text)
        self.assert_refuses("job.sh", "--fix", path, file_size=8)
        self.assertEqual(path.read_bytes(), text.encode())
        self.assertEqual(os.listdir(self.folder), ["job.sh"])

    def test_terminal_escapes_are_never_passed_on(self):
        escapes = "\x1b]0;x\x07\x1b[2J\x9b2J\u202e"
        path = self.write(f"a{escapes}.sh", f"{SLURM}#SBATCH -J {escapes} --x{escapes}\nsrun {escapes}\n")
        runs = [(["--format", name, path], 1) for name in ("text", "gcc", "github", "json", "sarif")]
        for arguments, status in [*runs, (["show", path], 0), ([f"b{escapes}.sh"], 2), ([f"--{escapes}"], 2)]:
            done = self.capped(*arguments, status=status)
            self.assertTrue(done.stdout + done.stderr)
            self.assertNotRegex(done.stdout + done.stderr, "[\x1b\x07\x9b\u202e]", arguments)
