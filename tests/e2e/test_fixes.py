"""--fix and --diff: what changes, and what must not."""

import os
import resource
import subprocess

from support import ProgramTest, job

WRONG, RIGHT = job("--time=6h"), job("--time=6:00:00")


class FixTest(ProgramTest):
    def test_only_safe_fixes_apply_unasked(self):
        path = self.write("a.sh", job("--time=6h", "--mem=32"))
        self.assertIn("mem-unit-missing", self.gpulint("--fix", "a.sh", status=1).stdout)
        self.assertEqual(path.read_text(), job("--time=6:00:00", "--mem=32"))
        self.gpulint("--fix", "--unsafe-fixes", "a.sh", status=0)
        self.assertEqual(path.read_text(), job("--time=6:00:00", "--mem=32G"))

    def test_fixing_goes_on_until_it_settles(self):
        path = self.write("a.sh", "#SBATCH \u2013tiem=6h\r\nhostname\r\n")
        self.gpulint("--fix", "--unsafe-fixes", "a.sh", status=0)
        self.assertEqual(path.read_bytes(), RIGHT.encode())

    def test_no_other_byte_changes(self):
        rest = b"# caf\xe9 \t\n\thostname  "
        path = self.write("a.sh", b"#!/bin/bash\n#SBATCH  -t  6h  # \xff\n" + rest)
        self.gpulint("--fix", "a.sh", status=0)
        self.assertEqual(path.read_bytes(), b"#!/bin/bash\n#SBATCH  -t  6:00:00  # \xff\n" + rest)

    def test_a_file_with_nothing_to_fix_is_not_rewritten(self):
        path = self.write("a.sh", RIGHT)
        os.utime(path, (0, 0))
        self.gpulint("--fix", "a.sh", status=0)
        self.assertEqual(path.stat().st_mtime, 0)

    def test_ignored_and_suppressed_findings_are_not_fixed(self):
        for flags, text in ((["--ignore", "invalid-value"], WRONG),
                            ([], WRONG + "# gpulint disable-file=invalid-value\n")):
            with self.subTest(flags):
                self.assertEqual(self.gpulint("--fix", *flags, "-", stdin=text, status=0).stdout, text)

    def test_standard_input_goes_to_standard_output(self):
        done = self.gpulint("--fix", "-", stdin=job("--time=6h", "--mem=32"), status=1)
        self.assertEqual(done.stdout, job("--time=6:00:00", "--mem=32"))
        self.assertIn("mem-unit-missing", done.stderr)

    def test_text_that_is_no_job_passes_through(self):
        self.assertEqual(self.gpulint("--fix", "-", stdin="all:\r\n", status=0).stdout, "all:\r\n")

    def test_a_job_in_a_here_document_is_fixed_in_place(self):
        done = self.gpulint("--fix", "-", stdin=f"#!/bin/bash\nsbatch <<'END'\n{WRONG}END\n", status=0)
        self.assertEqual(done.stdout, f"#!/bin/bash\nsbatch <<'END'\n{RIGHT}END\n")

    def test_the_mode_is_kept(self):
        path = self.write("a.sh", WRONG)
        path.chmod(0o750)
        self.gpulint("--fix", "a.sh", status=0)
        self.assertEqual((path.read_text(), path.stat().st_mode & 0o7777), (RIGHT, 0o750))

    def test_a_link_stays_a_link(self):
        target, link = self.write("real/a.sh", WRONG), self.folder / "link.sh"
        link.symlink_to("real/a.sh")
        self.gpulint("--fix", "link.sh", status=0)
        self.assertEqual((os.readlink(link), target.read_text()), ("real/a.sh", RIGHT))

    def assert_left_whole(self, path, **options):
        done = self.gpulint("--fix", path, status=2, **options)
        self.assertIn("cannot write", done.stderr)
        self.assertIn("invalid-value", done.stdout)
        self.assertEqual((path.read_text(), list(path.parent.iterdir())), (WRONG, [path]))

    def test_a_read_only_file_is_left_whole(self):
        path = self.write("jobs/a.sh", WRONG)
        path.chmod(0o444)
        self.assert_left_whole(path, **self.unprivileged())

    def test_a_file_in_a_read_only_folder_is_left_whole(self):
        path = self.write("jobs/a.sh", WRONG)
        path.parent.chmod(0o555)
        self.addCleanup(path.parent.chmod, 0o755)
        self.assert_left_whole(path, **self.unprivileged())

    def test_a_write_that_runs_out_of_room_leaves_the_file_whole(self):
        self.assert_left_whole(
            self.write("jobs/a.sh", WRONG), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))
        )


class DiffTest(ProgramTest):
    SCRIPTS = {
        "plain.sh": WRONG,
        "sub folder/with blank.sh": WRONG,
        "caf\u00e9.sh": WRONG,
        "no-last-break.sh": "#!/bin/bash\n#SBATCH --time=6h",
        "line-added-at-the-end.sh": job("-t 10", body="python a.py &").rstrip(),
        "windows.sh": RIGHT.replace("\n", "\r\n"),
        "no-first-line.sh": "#SBATCH -t 10\n",
        "two-hunks.sh": job("--time=6h", body="true\n" * 20 + "python a.py &"),
    }

    def assert_applies(self, *command):
        paths = [self.write(name, text) for name, text in self.SCRIPTS.items()]
        diff = self.gpulint("--diff", ".", status=1).stdout
        self.assertEqual([path.read_bytes().decode() for path in paths], list(self.SCRIPTS.values()))
        environment = {**self.environment, "GIT_CEILING_DIRECTORIES": str(self.folder.parent)}
        done = subprocess.run(
            command, input=diff.encode(), cwd=self.folder, env=environment, capture_output=True, check=False
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        for path, text in zip(paths, self.SCRIPTS.values()):
            fixed = self.gpulint("--fix", "-", stdin=text).stdout
            self.assertNotEqual(fixed, text)
            self.assertEqual(path.read_bytes().decode(), fixed, path.name)

    def test_patch_takes_it(self):
        self.assert_applies("patch", "-p1", "--binary", "--batch")

    def test_git_takes_it(self):
        self.assert_applies("git", "apply")

    def test_nothing_to_fix_prints_nothing(self):
        self.assertEqual(self.gpulint("--diff", "-", stdin=RIGHT, status=0).stdout, "")
