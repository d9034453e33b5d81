"""Every way to get gpulint, each shown to check a job outside the checkout; and its completions and man page."""

import hashlib
import os
import pty
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import GPULINT, ROOT, ProgramTest

VERSION = (ROOT / "VERSION").read_text().strip()
JOB = "#!/bin/bash\n#SBATCH --partition=gpus\n#SBATCH --account=lab\n#SBATCH --gpus=1\n./train\n"
# A make that runs these tests must not hand down its own variables.
PLAIN = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))}


def make(folder, *arguments, env=None):
    done = subprocess.run(["make", f"-j{os.cpu_count()}", *arguments], cwd=folder, env=env or PLAIN, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if done.returncode:
        raise AssertionError(done.stdout)


class ReleaseTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        make(ROOT, "dist")
        cls.dist = ROOT / "build" / "dist"
        cls.static = cls.dist / f"gpulint-{VERSION}-linux-{os.uname().machine}"

    def run_program(self, *command):
        return subprocess.run(command, input=JOB, cwd=self.folder, env=self.environment, text=True,
                              capture_output=True, check=False)

    def assert_checks_a_job(self, *program):
        done = self.run_program(*program, "--site", "talapas", "-")
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("did you mean `gpu`?", done.stdout)

    def test_static_file_works_in_an_empty_root(self):
        self.assertLess(self.static.stat().st_size, 4_000_000)
        shutil.copy(self.static, self.folder / "gpulint")
        as_root = [] if os.geteuid() == 0 else ["unshare", "--map-root-user"]
        program = [*as_root, shutil.which("chroot", path="/usr/sbin:/usr/bin:/sbin"), self.folder, "/gpulint"]
        self.assert_checks_a_job(*program)
        self.assertIn("torchrun", self.run_program(*program, "new", "torchrun", "--gpus", "2").stdout)
        self.assertIn("# unknown-partition", self.run_program(*program, "explain", "unknown-partition").stdout)
        self.assertEqual(self.run_program(*program, "--version").stdout, f"gpulint {VERSION}\n")

    def test_checksums_cover_the_release(self):
        sums = dict(line.split()[::-1] for line in (self.dist / "SHA256SUMS").read_text().splitlines())
        self.assertCountEqual(sums, [self.static.name, f"gpulint-{VERSION}.tar.gz", "LICENSES.txt"])
        for name, digest in sums.items():
            self.assertEqual(hashlib.sha256((self.dist / name).read_bytes()).hexdigest(), digest)

    def test_licences_name_each_part(self):
        text = (self.dist / "LICENSES.txt").read_text()
        for holder in ("The gpulint authors", "Max Brunsfeld", "Kirill Simonov", "Cambridge", "Petri Lehtinen",
                       "Unicode", "GNU LESSER"):
            self.assertIn(holder, text)

    def test_tarball_builds_without_npm(self):
        subprocess.run(["tar", "-xf", self.dist / f"gpulint-{VERSION}.tar.gz"], cwd=self.folder, check=True)
        for tool in ("npm", "git"):
            self.write(f"broken/{tool}", "#!/bin/sh\nexit 1\n").chmod(0o755)
        source = self.folder / f"gpulint-{VERSION}"
        make(source, "install", "CFLAGS=-O0", f"PREFIX={self.folder}/local",
             env={**PLAIN, "PATH": f"{self.folder}/broken:{PLAIN['PATH']}"})
        shutil.rmtree(source)
        self.assert_checks_a_job(self.folder / "local/bin/gpulint")

    def test_clone_builds_with_clang(self):
        subprocess.run(["git", "clone", "--quiet", ROOT.as_uri(), "clone"], cwd=self.folder, check=True)
        make(self.folder / "clone", "CC=clang", "CFLAGS=-O0")
        shutil.copy(self.folder / "clone/build/gpulint", self.folder)
        shutil.rmtree(self.folder / "clone")
        self.assert_checks_a_job(self.folder / "gpulint")


class InstallTest(unittest.TestCase):
    def test_install_and_uninstall_follow_destdir_and_prefix(self):
        with tempfile.TemporaryDirectory(suffix=" stage") as stage:
            def files():
                return [str(path.relative_to(stage)) for path in Path(stage).rglob("*") if path.is_file()]

            make(ROOT, "install", f"DESTDIR={stage}", "PREFIX=/opt/g")
            self.assertCountEqual(files(), [
                "opt/g/bin/gpulint", "opt/g/share/man/man1/gpulint.1", "opt/g/share/zsh/site-functions/_gpulint",
                "opt/g/share/bash-completion/completions/gpulint", "opt/g/share/fish/vendor_completions.d/gpulint.fish",
            ])
            make(ROOT, "uninstall", f"DESTDIR={stage}", "PREFIX=/opt/g")
            self.assertEqual(files(), [])


class ManPageTest(ProgramTest):
    def test_page_renders_without_warnings(self):
        page = self.write("gpulint.1", self.gpulint("--man", status=0).stdout)
        done = subprocess.run(["man", "--warnings", "-l", page], env={**self.environment, "MANWIDTH": "100"},
                              text=True, capture_output=True, check=True)
        self.assertEqual(done.stderr, "")
        for part in ("gpulint convert", "--unsafe-fixes", "unknown-partition", "GPULINT_SITE", VERSION):
            self.assertIn(part, done.stdout)


class CompletionTest(ProgramTest):
    """What is typed before a tab, and the line after it."""

    LINES = [
        ("conv", "convert"),
        ("--unsafe-f", "--unsafe-fixes"),
        ("--site tala", "--site talapas"),
        ("show --site=tala", "show --site=talapas"),
        ("--site pon", "--site pond"),
        ("site imp", "site import"),
        ("site show lu", "site show lumi"),
        ("--format sa", "--format sarif"),
        ("explain unknown-parti", "explain unknown-partition"),
        ("--ignore a,unknown-parti", "--ignore a,unknown-partition"),
        ("new --gpus 2 torchr", "new --gpus 2 torchrun"),
        ("check trai", "check train.sh"),
        ("new --output=trai", "new --output=train.sh"),
    ]

    def setUp(self):
        super().setUp()
        self.write("train.sh", JOB)
        self.write("system/sites/pond.yaml", "format: 1\nscheduler: slurm\n")
        (self.folder / "bin").mkdir()
        (self.folder / "bin/gpulint").symlink_to(GPULINT)
        self.environment.update(PATH=f"{self.folder}/bin:{os.environ['PATH']}", TERM="dumb")

    def assert_completes_on_a_terminal(self, shell, setup):
        """Each line is completed, and then turned into an `echo` by going to its start."""
        keys = "".join(f"gpulint {typed}\t\x01echo >>lines \n" for typed, _ in self.LINES)
        terminal, other_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        with subprocess.Popen(["timeout", "--foreground", "-sKILL", "120", *shell], stdin=other_end, stdout=other_end,
                              stderr=other_end, cwd=self.folder, env=self.environment, start_new_session=True):
            os.close(other_end)
            os.write(terminal, f"{setup}\n{keys}exit\n".encode())
            try:
                while os.read(terminal, 4096):
                    pass
            except OSError:
                pass  # how Linux says that the shell has gone
        self.assertEqual((self.folder / "lines").read_text().splitlines(),
                         [f"gpulint {completed}" for _, completed in self.LINES])

    def test_bash(self):
        self.assert_completes_on_a_terminal(["bash", "--norc", "-i"], 'eval "$(gpulint completion bash)"')

    def test_zsh_sourced(self):
        self.assert_completes_on_a_terminal(
            ["zsh", "-f", "-i"], 'bindkey -e; autoload compinit; compinit -uD; eval "$(gpulint completion zsh)"')

    def test_zsh_installed(self):
        self.write("functions/_gpulint", self.gpulint("completion", "zsh", status=0).stdout)
        self.assert_completes_on_a_terminal(
            ["zsh", "-f", "-i"], "bindkey -e; fpath+=$PWD/functions; autoload compinit; compinit -uD")

    def test_fish(self):
        for typed, completed in self.LINES:
            done = subprocess.run(["fish", "-c", f"gpulint completion fish | source; complete -C 'gpulint {typed}'"],
                                  cwd=self.folder, env=self.environment, text=True, capture_output=True, check=True)
            self.assertEqual([line.split("\t")[0] for line in done.stdout.splitlines()], completed.split()[-1:])
