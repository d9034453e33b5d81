"""Diagnostics: their content, their places, and the settings behind them."""

import os
import random

from lsp_support import PROFILE, ServerTest, codes, job, position, span
from support import ROOT

IN_BIG = job("#SBATCH --partition=big --time=1:00:00", "./run")


def messages(client):
    return [each["params"]["message"] for each in client.passed_over if each["method"] == "window/showMessage"]


class DiagnosticsTest(ServerTest):
    def test_they_are_the_command_lines_for_each_rules_example(self):
        client = self.start(capabilities={"general": {"positionEncodings": ["utf-32"]}})
        compared = 0
        for page in sorted((ROOT / "docs" / "rules").glob("*.md")):
            text = page.read_text().partition("```sh\n")[2].partition("```")[0]
            expected = self.findings("-", "--stdin-filename", "job.sh", stdin=text)
            found = client.open(self.uri, text)
            self.assertEqual(codes(found), [finding["rule"] for finding in expected])
            for finding, diagnostic in zip(expected, found):
                compared += 1
                self.assertEqual(diagnostic["range"], {
                    "start": position(finding["line"] - 1, finding["column"] - 1),
                    "end": position(finding["end_line"] - 1, finding["end_column"] - 1)})
                self.assertEqual(diagnostic["severity"], {"error": 1, "warning": 2, "note": 3}[finding["severity"]])
                self.assertEqual(diagnostic["message"].partition("\n")[0], finding["message"])
                self.assertIn(finding["help"] or "", diagnostic["message"])
                self.assertEqual(
                    [(each["location"]["uri"], each["location"]["range"]["start"]["line"] + 1, each["message"])
                     for each in diagnostic.get("relatedInformation", [])],
                    [(self.uri, each["line"], each["message"]) for each in finding["related"]])
        self.assertGreater(compared, 50)

    def test_they_follow_the_buffer_and_not_the_disk(self):
        self.write("job.sh", job("#SBATCH --bogus", "./run"))
        client = self.start()
        self.assertEqual(client.open(self.uri, job("#SBATCH --time=24:00:00", "./run")), [])
        self.assertEqual(codes(client.change(self.uri, job("#SBATCH --time=24:00", "./run"))), ["time-unit-suspect"])
        self.assertEqual(client.close(self.uri), [])

    def test_changes_by_range_apply_in_order(self):
        client = self.start()
        client.open(self.uri, job("#SBATCH --time=24:00:00", "./run"))
        changes = [{"range": span(1, 8, 8), "text": "-N 1 "}, {"range": span(1, 25, 999), "text": ""}]
        client.notify("textDocument/didChange",
                      {"textDocument": {"uri": self.uri, "version": 8}, "contentChanges": changes})
        params = client.receive()["params"]
        self.assertEqual((params["version"], params["diagnostics"][0]["range"]), (8, span(1, 20, 25)))

    def test_a_shell_script_that_is_no_job_gets_nothing(self):
        self.use_profile("format: [")
        client = self.start("--scheduler", "slurm")
        self.assertEqual(client.open(self.uri, job("export CUDA_VISIBLE_DEVICES=3", "echo $SLURM_NTASKS")), [])
        self.assertIsNone(client.ask("hover", self.uri, position=position(2, 8)))
        self.assertEqual(client.ask("completion", self.uri, position=position(2, 8))["items"], [])
        self.assertEqual(client.passed_over, [])

    def test_columns_in_each_encoding(self):
        text = job("#SBATCH --comment=\U0001F680é --time=24:00", "./run")
        for encoding, start in (("utf-8", 32), ("utf-16", 29), ("utf-32", 28)):
            client = self.start(capabilities={"general": {"positionEncodings": [encoding]}})
            self.assertEqual(client.open(self.uri, text)[-1]["range"], span(1, start, start + 5))
            hover = client.ask("hover", self.uri, position=position(1, start - 7))
            self.assertEqual(hover["range"], span(1, start - 7, start + 5))

    def test_each_kind_of_line_ending_counts_one_line(self):
        client = self.start()
        found = client.open(self.uri, job("#SBATCH --time=24:00", "./run").replace("\n", "\r\n"))
        self.assertEqual(codes(found), ["crlf-line-endings", "time-unit-suspect"])
        self.assertEqual(found[1]["range"], span(1, 15, 20))
        found = client.change(self.uri, job("# a\r# b", "#SBATCH --time=24:00", "./run"))
        self.assertEqual(found[-1]["range"], span(3, 15, 20))

    def test_every_prefix_of_a_script_is_served(self):
        text = job("#SBATCH -J 'é\U0001F680' --gres=gpu:a100:2 -t 1-0", "#PBS -l select=1:ngpus=1,walltime=1",
                   'srun -n "${SLURM_NTASKS}" a <<E', "$(", "E")
        self.use_profile()
        client = self.start()
        for length in range(len(text)):
            self.assertIsInstance(self.ask_at(client, "completion", text[:length] + "|")["items"], list)
            everything = {"start": position(0, 0), "end": position(99, 0)}
            self.assertIsInstance(client.ask("codeAction", self.uri, range=everything, context={}), list)
            self.assertIsInstance(client.ask("inlayHint", self.uri, range=everything), list)


class SettingsTest(ServerTest):
    def write(self, name, content):
        """Dates each file back, since the server keeps nothing that it read from a brand-new one."""
        path = super().write(name, content)
        for each in (path, path.parent):
            os.utime(each, (0, 0))
        return path

    def test_the_site_comes_from_the_files_own_folder(self):
        self.write("my é%20 jobs/cluster.yaml", PROFILE)
        folder = self.write("my é%20 jobs/.gpulint.yaml", "site: ./cluster.yaml\n").parent
        client = self.start()
        uri = (folder / "a.sh").as_uri()
        self.assertEqual(codes(client.open(uri, IN_BIG)), ["unknown-partition"])
        self.assertEqual(codes(client.open(uri.replace("//", "//localhost"), IN_BIG)), ["unknown-partition"])
        self.assertEqual(client.open(self.uri, IN_BIG), [])

    def test_an_untitled_buffer_lies_in_the_working_directory(self):
        self.use_profile()
        self.assertEqual(codes(self.start().open("untitled:Untitled-1", IN_BIG)), ["unknown-partition"])

    def test_a_changed_profile_is_noticed_with_no_word_from_the_editor(self):
        self.use_profile()
        client = self.start()
        self.assertEqual(codes(client.open(self.uri, IN_BIG)), ["unknown-partition"])
        self.write("cluster.yaml", PROFILE.replace("  gpu:", "  big:"))
        self.assertNotIn("unknown-partition", codes(client.diagnostics()))

    def test_files_that_appear_and_vanish_are_noticed(self):
        client = self.start()
        self.assertEqual(client.open(self.uri, IN_BIG), [])
        self.write("home/.config/gpulint/site.yaml", PROFILE)
        self.assertEqual(codes(client.change(self.uri, IN_BIG)), ["unknown-partition"])
        nearer = self.write(".gpulint.yaml", "site: none\n")
        client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.assertEqual(client.diagnostics(), [])
        nearer.unlink()
        self.assertEqual(codes(client.change(self.uri, IN_BIG)), ["unknown-partition"])

    def test_a_broken_profile_is_one_message_and_the_general_rules_go_on(self):
        self.use_profile("format: 1\npartitions: [")
        text = job("#SBATCH --partition=big --time=24:00", "./run")
        client = self.start()
        self.assertEqual(codes(client.open(self.uri, text)), ["time-unit-suspect"])
        client.change(self.uri, text + "\n")
        client.open(self.uri + "2", text)
        client.close(self.uri + "2")
        self.assertEqual(len(messages(client)), 1)
        self.assertIn("cluster.yaml", messages(client)[0])
        self.use_profile()
        self.assertIn("unknown-partition", codes(client.change(self.uri, text)))

    def test_a_site_comment_that_stays_wrong_is_reported_after_a_pause(self):
        client = self.start()
        client.open(self.uri, IN_BIG)
        client.change(self.uri, IN_BIG + "# gpulint site=nowhere\n")
        self.assertEqual(messages(client), [])
        self.assertIn("`nowhere`", client.wait_for("method", "window/showMessage")["params"]["message"])


class EditingTest(ServerTest):
    """After an edit the server parses only part of the script, which must make no difference."""

    STAGE = [
        "n={0}  # a comment",
        'f{0}() {{ srun -n "$n" ./step{0} & }}',
        "cat >note{0} <<END\n#SBATCH --bogus\nEND",
        "if [[ -f a ]]; then\n  f{0} | tee log\nfi",
        "./run{0} $PBS_O_WORKDIR \\\n  'two\nlines'",
        "export CUDA_VISIBLE_DEVICES={0}",
    ]
    INSERTIONS = ['"', "'", "`", "$(", "${", "\\\n", "\\ \n", "<<END\n", "\nEND\n", " &&", " &", "#", "{ ", "\nexit\n",
                  "if a; then\n", "\nfi\n", "\n", "", "\nsrun -n 99 ./é\n"]

    def test_an_edited_buffer_has_the_findings_of_one_just_opened(self):
        stages = [line.format(number) for number in range(4) for line in self.STAGE]
        text = job("#SBATCH --time=1:00:00 --ntasks=2 --gpus=1", *stages).replace("bash", "sh")
        edited, opened, chance = self.start(), self.start(), random.Random(0)
        original = edited.open(self.uri, text)
        for _ in range(300):
            at = chance.randrange(len(text))
            at = chance.choice([at, text.index("\n", at), text.index("\n", at) + 1])
            changed = text[:at] + chance.choice(self.INSERTIONS) + text[at + chance.choice([0, 0, 1, 40]):]
            self.assertEqual(edited.change(self.uri, changed), opened.open(self.uri, changed), changed)
            self.assertEqual(edited.change(self.uri, text), original, changed)
