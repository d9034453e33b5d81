"""`gpulint site`: the shipped profiles, one's own, and importing."""

import re

from support import DATA, ROOT, ProgramTest, job

MIXED, SERVER = DATA / "slurm/mixed", DATA / "pbs/server"
SLURM_FILES = [MIXED / f"scontrol-{part}.txt" for part in ("config", "licenses", "node", "partition")]
PBS_FILES = [SERVER / f"{name}.txt" for name in ("qstat-Qf", "qstat-Bf", "pbsnodes-a")]
POLICY = """format: 1
extends: imported.yaml
date: 2026-01
sources: {guide: {title: The guide, date: 2026-01}}
rules:
  account-needed:
    require: {option: [--account]}
    message: name your group
    wrong: "#SBATCH -t 10"
    right: "#SBATCH -A lab"
"""


class ShippedTest(ProgramTest):
    def test_every_profile_is_listed_unless_it_is_only_a_parent(self):
        listed = [line.split()[0] for line in self.gpulint("site", "list", status=0).stdout.splitlines()]
        files = (ROOT / "rules").glob("*.yaml")
        self.assertCountEqual(listed, [file.stem for file in files if "\nabstract: true" not in file.read_text()])

    def test_every_profile_shows_and_its_examples_hold(self):
        for file in (ROOT / "rules").glob("*.yaml"):
            with self.subTest(file.stem):
                self.assertIn("is valid", self.gpulint("site", "check", file, status=0).stdout)
                shown = self.gpulint("site", "show", file.stem, status=0).stdout
                self.assertRegex(shown, rf"(?s)^{file.stem}: .*\nSources\n")
                self.assertNotIn("{1}", shown)


class ImportTest(ProgramTest):
    def imported(self, *arguments, **options):
        """Saves the profile, checks it, and returns it without the day of the import."""
        text = self.gpulint("site", "import", *arguments, status=0, **options).stdout
        self.gpulint("site", "check", self.write("imported.yaml", text), status=0)
        return re.sub(r"\d{4}-\d\d-\d\d", "", text)

    def test_a_finding_names_the_binding_limit(self):
        self.imported(*SLURM_FILES)
        (finding,) = self.findings("--site", "imported.yaml", "-", stdin=job("-t 10 -p cpu -c 32 --mem=128G"))
        self.assertRegex(finding["message"], "131072.*128000")
        self.assertIn("bigmem", finding["help"])

    def test_slurm_files_are_recognised_in_any_order_and_form(self):
        expected = self.imported(*SLURM_FILES)
        one_liners = [MIXED / f"scontrol-{part}-oneliner.txt" for part in ("partition", "node")]
        self.assertEqual(self.imported(*one_liners, *SLURM_FILES[:2]), expected)
        self.assertEqual(self.imported("-", stdin="".join(file.read_text() for file in SLURM_FILES)), expected)

    def test_pbs_text_and_json_agree(self):
        self.assertEqual(self.imported(*(file.with_suffix(".json") for file in PBS_FILES)), self.imported(*PBS_FILES))

    def test_the_short_listing_of_queues_gives_their_limits(self):
        self.imported(SERVER / "qstat-q-limits.txt")
        text = "#!/bin/bash\n#PBS -q short -l walltime=3:00:00\n"
        self.assertEqual(self.rules("--site", "imported.yaml", "-", stdin=text), ["site-limit-exceeded"])

    def test_what_was_not_learnt_gives_no_finding(self):
        self.imported(MIXED / "scontrol-partition.txt")
        self.assertEqual(self.rules("--site", "imported.yaml", "-", stdin=job("-t 10 -p gpu -G l40:1 -C new")), [])

    def test_slurm_is_asked_on_a_login_node(self):
        self.stand_in("scontrol", f'for last; do :; done; exec cat "{MIXED}/scontrol-$last.txt"')
        self.stand_in("sacctmgr", "exit 1")
        self.assertEqual(self.imported(), self.imported(*SLURM_FILES))

    def test_qos_limits_come_from_sacctmgr(self):
        self.stand_in("scontrol", f'for last; do :; done; sed "/^AccountingStorage/d" "{MIXED}/scontrol-$last.txt"\n'
                                  '[ $last != config ] || echo "AccountingStorageEnforce = limits,qos"\n'
                                  '[ $last != config ] || echo "AccountingStorageType = accounting_storage/slurmdbd"')
        self.stand_in("sacctmgr", "printf 'Name|Priority|Flags|MaxTRES|MaxWall\\nnormal|0|||\\nbrief|0|||00:15:00\\n'")
        self.imported()
        for qos, rules in (("normal", []), ("brief", ["site-limit-exceeded"]), ("other", ["site-unknown-name"])):
            self.assertEqual(self.rules("--site", "imported.yaml", "-", stdin=job(f"-t 20 --qos={qos}")), rules)

    def test_pbs_is_asked_where_slurm_does_not_answer(self):
        self.stand_in("scontrol", "exit 1")
        self.stand_in("qstat", f'exec cat "{SERVER}/qstat$1.txt"')
        self.stand_in("pbsnodes", f'exec cat "{SERVER}/pbsnodes-a.txt"')
        self.stand_in("qmgr", "exit 1")
        self.assertEqual(self.imported(), self.imported(*PBS_FILES))

    def test_a_command_that_hangs_is_given_up(self):
        self.stand_in("scontrol", "exec sleep 600")
        self.stand_in("qstat", "exit 1")
        done = self.gpulint("site", "import", "--timeout", "1", status=2)
        self.assertIn("`scontrol` did not answer", done.stderr)
        self.assertEqual(done.stdout, "")

    def test_other_text_is_refused(self):
        self.assertIn("notes.txt", self.gpulint("site", "import", self.write("notes.txt", "hello\n"), status=2).stderr)

    def test_ten_thousand_nodes_collapse_into_their_kinds(self):
        nodes = "".join(
            f"NodeName=n{n:05} CPUTot=64 Gres={'gpu:a100:4' if n > 9000 else '(null)'} RealMemory=256000"
            " Sockets=2 CoresPerSocket=32 ThreadsPerCore=1 State=IDLE Partitions=all\n"
            for n in range(1, 10001)
        )
        text = self.imported("--name", "big", "-", stdin=nodes + "PartitionName=all Default=YES Nodes=n[00001-10000]\n")
        self.assertCountEqual(re.findall(r'hosts: "(.*?)"', text), ["n[00001-09000]", "n[09001-10000]"])
        self.assertIn("name: big", text)

    def test_a_policy_extends_the_imported_profile(self):
        self.imported(*SLURM_FILES)
        self.write("policy.yaml", POLICY)
        self.assertIn("2 examples", self.gpulint("site", "check", "policy.yaml", status=0).stdout)
        rules = self.rules("--site", "policy.yaml", "-", stdin=job("-t 10 -p other"))
        self.assertCountEqual(rules, ["account-needed", "unknown-partition"])

    def test_a_mistake_in_a_profile_gets_its_file_and_line(self):
        self.imported(*SLURM_FILES)
        for old, new, complaint in (
            ("require:", "requier:", r"policy\.yaml:7.*require"),
            ("format: 1", "format: 2", r"policy\.yaml:1.*format 1"),
            ("imported.yaml", "policy.yaml", r"policy\.yaml:2"),
            ("-A lab", "-n 1", r"policy\.yaml:10.*account-needed"),
        ):
            with self.subTest(new):
                self.write("policy.yaml", POLICY.replace(old, new))
                self.assertRegex(self.gpulint("site", "check", "policy.yaml", status=2).stderr, complaint)
