"""Choosing findings with flags and comments, and the exit status."""

from support import ROOT, ProgramTest, job

NOTE, WARNING, ERROR = job("-n 1"), job("-t 10", "--mem=32"), job("-t 6h")
ALL_THREE = job("--nodes=two", "--mem=32")


class FlagTest(ProgramTest):
    def test_the_exit_status_follows_the_worst_finding(self):
        for flags, statuses in (
            ([], [0, 1, 1]),
            (["--fail-on", "note"], [1, 1, 1]),
            (["--fail-on", "error"], [0, 0, 1]),
            (["--exit-zero"], [0, 0, 0]),
        ):
            with self.subTest(flags):
                runs = [self.gpulint(*flags, "-", stdin=text) for text in (NOTE, WARNING, ERROR)]
                self.assertEqual([done.returncode for done in runs], statuses)

    def test_exit_zero_does_not_hide_trouble(self):
        self.assertIn("absent.sh", self.gpulint("--exit-zero", "absent.sh", status=2).stderr)

    def test_select_and_ignore(self):
        for flags, rules in (
            ([], {"limit-missing", "invalid-value", "mem-unit-missing"}),
            (["--select", "invalid-value,limit-missing"], {"limit-missing", "invalid-value"}),
            (["--ignore", "invalid-value", "--ignore", "limit-missing"], {"mem-unit-missing"}),
            (["--select", "invalid-value", "--ignore", "invalid-value"], set()),
        ):
            with self.subTest(flags):
                self.assertEqual(set(self.rules(*flags, "-", stdin=ALL_THREE)), rules)

    def test_a_sites_rule_answers_to_its_name_and_its_kind(self):
        self.write("a.sh", job("-p gpu -G 1 -t 10"))
        for name in ("memory-request", "site-required-option"):
            with self.subTest(name):
                self.assertEqual(self.rules("--site", "ufal-aic", "--select", name, "a.sh"), ["memory-request"])
                self.assertEqual(self.rules("--site", "ufal-aic", "--ignore", name, "a.sh"), [])

    def test_another_sites_rule_may_be_ignored(self):
        self.gpulint("--ignore", "memory-request", "-", stdin=NOTE, status=0)

    def test_usage_errors_say_what_was_meant(self):
        for flags, words in (
            (["--ignore", "limit-mising"], "did you mean `limit-missing`"),
            (["--select", "nonesuch"], "no rule is named"),
            (["--fromat", "json"], "did you mean `--format`"),
            (["--format", "xml"], "sarif"),
            (["--scheduler", "lsf"], "torque"),
            (["--site", "talapaz"], "talapas"),
            (["--jobs", "0"], "from 1"),
        ):
            with self.subTest(flags):
                done = self.gpulint(*flags, "-", stdin=NOTE, status=2)
                self.assertIn(words, done.stderr)
                self.assertNotIn("limit-missing", done.stdout)

    def test_statistics_count_each_rule(self):
        for index, text in enumerate((ERROR, ERROR, WARNING)):
            self.write(f"{index}.sh", text)
        rows = [line.split() for line in self.gpulint("--statistics", ".", status=1).stdout.splitlines()]
        self.assertEqual(rows, [["2", "error", "invalid-value"], ["1", "warning", "mem-unit-missing"]])

    def test_quiet_drops_only_the_summary(self):
        plain, quiet = (self.gpulint(*flags, "-", stdin=ERROR) for flags in ([], ["-q"]))
        self.assertIn("1 error", plain.stderr)
        self.assertEqual((quiet.stdout, quiet.stderr), (plain.stdout, ""))

    def test_only_the_scheduler_flag_makes_a_job_of_plain_text(self):
        self.write("env.sh", "conda activate lab\n")
        done = self.gpulint("--site", "talapas", "env.sh", status=0)
        self.assertEqual(done.stdout + done.stderr, "")
        self.assertIn("shebang-missing", self.rules("--scheduler", "slurm", "env.sh"))

    def test_version(self):
        self.assertEqual(self.gpulint("--version", status=0).stdout, "gpulint " + (ROOT / "VERSION").read_text())


class SuppressionTest(ProgramTest):
    def lines(self, body, *flags):
        return [(f["line"], f["rule"]) for f in self.findings(*flags, "-", stdin=job("-t 10", body=body))]

    def test_a_comment_silences_only_the_next_command(self):
        body = "# gpulint disable=docker-in-job\n\n# Why.\nsrun \\\n  docker run a\ndocker run b"
        self.assertEqual(self.lines(body), [(8, "docker-in-job")])

    def test_a_trailing_comment_silences_its_own_line(self):
        body = "docker run a  # gpulint disable=docker-in-job\ndocker run b"
        self.assertEqual(self.lines(body), [(4, "docker-in-job")])

    def test_disable_file_holds_from_anywhere(self):
        body = "#SBATCH --mem=32\ndocker run a\n# gpulint disable-file=docker-in-job,mem-unit-missing"
        self.assertEqual(self.lines(body), [])

    def test_a_comment_in_a_string_is_none(self):
        body = "echo ' # gpulint disable-file=docker-in-job'\ndocker run a"
        self.assertEqual(self.lines(body), [(4, "docker-in-job")])

    def test_a_comment_works_in_a_job_inside_a_job(self):
        inner = job("-t 10", body="# gpulint disable=docker-in-job\ndocker run a\ndocker run b")
        self.assertEqual(self.lines(f"sbatch <<END\n{inner}END"), [(8, "docker-in-job")])

    def test_a_comment_for_a_rule_that_is_off_is_not_called_unused(self):
        body = "# gpulint disable=docker-in-job\nhostname"
        self.assertEqual(self.lines(body), [(3, "unused-suppression")])
        self.assertEqual(self.lines(body, "--ignore", "docker-in-job"), [])
