"""Hovers and inlay hints. In each text, the last `|` is the cursor."""

from lsp_support import PROFILE, ServerTest, job, position, span
from support import ROOT


class HoverTest(ServerTest):
    def hover(self, client, *lines):
        return self.ask_at(client, "hover", job(*lines))["contents"]["value"]

    def test_what_options_and_variables_come_to(self):
        self.use_profile()
        client = self.start()
        for expected, *lines in (
            ("The time limit", "#SBATCH -|t 5"),
            ("`24:00` is 24 minutes", "#SBATCH --ti|me=24:00"),
            ("`2048` is 2 GiB", "#SBATCH --mem=20|48"),
            ("all the memory", "#SBATCH --mem=|0"),
            ("10 jobs, with indices from 0 to 9, at most 2 at once", "#SBATCH --array=|0-9%2"),
            ("`%j` is the job's number", "#SBATCH -o |%j.out"),
            ("USR1 to the batch shell, 5 minutes before", "#SBATCH --signal=|B:USR1@300"),
            ("up to 2 days", "#SBATCH -p g|pu"),
            ("64 CPUs, 512 GiB, 4 GPUs a100", "#SBATCH -p g|pu"),
            ("up to 1 hour", "#SBATCH --qos=|short"),
            ("8 GPUs", "#SBATCH -N 2", "#SBATCH --gres=g|pu:4"),
            ("Line 3 overrides this", "#SBATCH -|N 2", "#SBATCH -N 1"),
            ("does not read this line", "#SBATCH -N 1", "./run", "#SBATCH -|t 5"),
            ("How many tasks", "#SBATCH -n 2", "srun --nt|asks=1 ./run"),
            ("sets it to `8`, on line 2", "#SBATCH -c 8", "echo |${SLURM_CPUS_PER_TASK}"),
            ("does not set it: that takes `--cpus-per-task`", "#SBATCH -N 1", "echo $SLURM_CPUS_PER|_TASK"),
            ("that takes `--array`", "#SBATCH -N 1", "echo $SLURM_ARRAY_|TASK_ID"),
            ("Slurm does not set it", "#SBATCH -N 1", "cd $PBS_O_|WORKDIR"),
            ("stays as it is written", "#SBATCH -o $SLURM_|JOB_ID.out"),
            ("sets it to `3`", "#SBATCH -c 8", "sbatch <<'E'", "#!/bin/sh", "#SBATCH -c 3",
             "echo $SLURM_CPUS_PER|_TASK", "E"),
        ):
            with self.subTest(lines):
                self.assertIn(expected, self.hover(client, *lines))

    def test_pbs_resources(self):
        client = self.start()
        self.assertIn("`90` is 1 minute 30 seconds", self.hover(client, "#PBS -l walltime=|90"))
        self.assertIn("`2048mb` is 2 GiB", self.hover(client, "#PBS -l select=1:ncpus=2:m|em=2048mb"))
        self.assertIn("Join standard output", self.hover(client, "#PBS -|j oe"))

    def test_a_finding_adds_its_rules_page(self):
        page = (ROOT / "docs" / "rules" / "time-unit-suspect.md").read_text().strip()
        self.assertIn(page, self.hover(self.start(), "#SBATCH --time=24|:00", "./run"))

    def test_a_sites_own_rule_is_described(self):
        self.use_profile(PROFILE + "rules:\n  no-mail: {forbid: {option: --mail-type}, message: mail is off}\n")
        self.assertIn("mail is off", self.hover(self.start(), "#SBATCH --mail|-type=END"))

    def test_there_is_none_on_a_plain_command_or_past_the_end(self):
        client = self.start()
        self.assertIsNone(self.ask_at(client, "hover", job("#SBATCH -N 1", "./r|un")))
        for place in (position(1, 500), position(500, 0)):
            self.assertIsNone(client.ask("hover", self.uri, position=place))

    def test_users_text_stays_text(self):
        self.use_profile(PROFILE.replace("state: closed", "state: closed, note: '<img src=a> [b](c) **d**'"))
        client = self.start()
        self.assertIn(r"\<img src=a\> \[b\](c) \*\*d\*\*", self.hover(client, "#SBATCH -p |old"))
        self.assertIn("``` a``![b](c) ```", self.hover(client, "#SBATCH -J 'a``![b](c)'", "echo $SLURM_JOB|_NAME"))

    def test_plain_text_for_an_editor_without_markdown(self):
        client = self.start(capabilities={"textDocument": {"hover": {"contentFormat": ["plaintext"]}}})
        contents = self.ask_at(client, "hover", job("#SBATCH --time=|30:00"))["contents"]
        self.assertEqual(contents["kind"], "plaintext")
        self.assertIn("30:00 is 30 minutes", contents["value"])


class InlayHintTest(ServerTest):
    def hints(self, text, within=None):
        client = self.start()
        client.open(self.uri, text)
        hints = client.ask("inlayHint", self.uri, range=within or {"start": position(0, 0), "end": position(99, 0)})
        return [(hint["position"]["line"], hint["position"]["character"], hint["label"]) for hint in hints]

    def test_times_and_totals(self):
        text = job("#SBATCH -t 1-12 -N 2", "#SBATCH --gpus-per-node=4", "./run")
        time = (1, 15, "1 day 12 hours")
        self.assertEqual(self.hints(text), [time, (2, 25, "in all: 2 nodes, 2 tasks, 2 CPUs, 8 GPUs, 288 GPU-hours")])
        self.assertEqual(self.hints(text, span(1, 0, 99)), [time])

    def test_pbs_and_arrays(self):
        hints = self.hints(job("#PBS -l walltime=30:00,select=1:ncpus=4", "#PBS -J 1-5"))
        self.assertEqual(hints[0], (1, 22, "30 minutes"))
        self.assertRegex(hints[1][2], "^each of 5 jobs: 1 node, .*4 CPUs")

    def test_each_component_has_its_totals_and_an_inherited_time_comes_once(self):
        hints = self.hints(job("#SBATCH -t 60", "#SBATCH -N 1", "#SBATCH hetjob", "#SBATCH -N 3", "srun ./run"))
        self.assertEqual([(line, label.partition(",")[0]) for line, _, label in hints],
                         [(1, "1 hour"), (2, "in all: 1 node"), (4, "in all: 3 nodes")])

    def test_none_in_a_file_that_is_no_job(self):
        self.assertEqual(self.hints(job("sleep 60")), [])
