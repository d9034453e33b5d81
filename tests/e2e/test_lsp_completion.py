"""Completion. In each text, the last `|` is the cursor."""

from lsp_support import ServerTest, apply_edits, codes, job

PBS_PROFILE = """\
format: 1
scheduler: pbs
platform:
  resources:
    gpu_model: {scope: chunk}
    disks: {values: [home, work], separator: ":"}
nodes:
  big: {cpus: 64, gpus: 4, resources: {gpu_model: [h100]}}
partitions:
  batch: {nodes: big}
"""


class CompletionTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.client = self.start()

    def items(self, marked):
        return {item["label"]: item for item in self.ask_at(self.client, "completion", marked)["items"]}

    def accepted(self, marked, label):
        item = self.items(marked)[label]
        before, _, after = marked.rpartition("|")
        return apply_edits(before + after, [item["textEdit"], *item.get("additionalTextEdits", [])])

    def assert_completions(self, cases):
        for typed, label, result in cases:
            with self.subTest(typed):
                self.assertEqual(self.accepted(job(typed), label), job(result))

    def test_slurm(self):
        self.use_profile()
        self.assert_completions([
            ("#SBATCH |", "--time", "#SBATCH --time="),
            ("#SBATCH -J \U0001F680 --ti|", "--time", "#SBATCH -J \U0001F680 --time="),
            ("#SBATCH --ti|=5", "--time", "#SBATCH --time=5"),
            ("#SBATCH --requ|", "--requeue", "#SBATCH --requeue"),
            ("#SBATCH --partition=|", "gpu", "#SBATCH --partition=gpu"),
            ("#SBATCH --part a,g|", "gpu", "#SBATCH --part a,gpu"),
            ("#SBATCH -p |", "gpu", "#SBATCH -p gpu"),
            ("#SBATCH -pg|", "gpu", "#SBATCH -pgpu"),
            ("#SBATCH --qos=|", "short", "#SBATCH --qos=short"),
            ("#SBATCH --gres=|", "gpu:a100", "#SBATCH --gres=gpu:a100"),
            ("#SBATCH --gres=gpu:|", "a100", "#SBATCH --gres=gpu:a100"),
            ("#SBATCH --gpus=a|:2", "a100", "#SBATCH --gpus=a100:2"),
            ('#SBATCH -C "ib|n|"', "nvlink", '#SBATCH -C "ib|nvlink"'),
            ("#SBATCH --mail-type=END,|", "FAIL", "#SBATCH --mail-type=END,FAIL"),
            ("#SBATCH -o logs/%x-%|", "%j", "#SBATCH -o logs/%x-%j"),
            ("#SBATCH --error=logs/|", "%j", "#SBATCH --error=logs/%j"),
        ])

    def test_pbs(self):
        self.use_profile(PBS_PROFILE)
        self.assert_completions([
            ("#PBS -|", "-q", "#PBS -q"),
            ("#PBS -q |", "batch", "#PBS -q batch"),
            ("#PBS -m |", "abe", "#PBS -m abe"),
            ("#PBS -lmem=1gb,wa|", "walltime", "#PBS -lmem=1gb,walltime="),
            ("#PBS -l select=1:ncpus=2:|", "ngpus", "#PBS -l select=1:ncpus=2:ngpus="),
            ("#PBS -l select=1:|", "gpu_model", "#PBS -l select=1:gpu_model="),
            ("#PBS -l select=1:gpu_model=|", "h100", "#PBS -l select=1:gpu_model=h100"),
            ("#PBS -l disks=home:|", "work", "#PBS -l disks=home:work"),
            ("#PBS -l place=scatter:|", "excl", "#PBS -l place=scatter:excl"),
            ("#PBS -l nodes=2:|", "ppn", "#PBS -l nodes=2:ppn="),
        ])
        self.assertNotIn("walltime", self.items(job("#PBS -l select=1:|")))
        self.assertEqual(self.items(job("#SBATCH -p |")), {})

    def test_options_come_once_with_their_help_and_only_if_sbatch_has_them(self):
        items = self.ask_at(self.client, "completion", job("#SBATCH --|"))["items"]
        labels = [item["label"] for item in items]
        self.assertEqual(len(labels), len(set(labels)))
        self.assertNotIn("--pty", labels)
        self.assertIn("time limit", items[labels.index("--time")]["detail"])

    def test_partitions_come_with_their_limits_unless_closed(self):
        self.use_profile()
        items = self.items(job("#SBATCH --partition=|"))
        self.assertEqual(list(items), ["gpu"])
        self.assertIn("2 days", items["gpu"]["detail"])

    def test_variables_are_those_of_the_jobs_scheduler(self):
        marked = job("#SBATCH --cpus-per-task=8", 'echo "${SLURM_CP|}"')
        self.assertIn('"${SLURM_CPUS_PER_TASK}"', self.accepted(marked, "SLURM_CPUS_PER_TASK"))
        self.assertIn("to 8", self.items(marked)["SLURM_CPUS_PER_TASK"]["documentation"])
        self.assertNotIn("PBS_O_WORKDIR", self.items(marked))
        self.assertIn("PBS_O_WORKDIR", self.items(job("#PBS -N a", "cd $|")))

    def test_gpulints_own_comments(self):
        self.assertIn("time-unit-suspect", self.items(job("# gpulint disable=nul-byte,|")))
        self.assertIn("talapas", self.items(job("# gpulint site=|")))

    def test_nothing_is_offered_elsewhere(self):
        for line in ("#SBATCH -N 1 # --|", "#SBATCH --time=|", "#SBATCH -N 1 |", "ls -|", "echo $A |", "|"):
            self.assertEqual(self.items(job("#SBATCH -n 1", line)), {}, line)

    def test_an_empty_file_is_offered_the_recipes(self):
        recipes = [line.split()[0] for line in self.gpulint("new", "--list").stdout.splitlines()]
        self.assertEqual(list(self.items("|")), recipes)
        self.write(".gpulint.yaml", "new: {account: lab}\n")
        expected = self.gpulint("new", "torchrun", status=0).stdout
        self.assertIn("lab", expected)
        for marked in ("|", "tor|", "\n\ntor|"):
            self.assertEqual(self.accepted(marked, "torchrun"), expected)

    def test_a_recipe_leaves_a_required_account_for_the_user_to_fill_in(self):
        self.use_profile("format: 1\nscheduler: slurm\nnew: {required: [account]}\n")
        self.assertEqual(codes(self.client.open(self.uri, self.accepted("|", "cpu"))), ["placeholder-left"])
