"""What the tests of the language server share."""

import re
import sys

from support import GPULINT, ROOT, ProgramTest

sys.path.insert(0, str(ROOT / "tests"))
from lsp_client import Client, frame  # noqa: E402, F401

PROFILE = """\
format: 1
scheduler: slurm
complete: [partitions]
nodes:
  big: {count: 4, cpus: 64, memory: 512G, gpus: {a100: 4}, features: [nvlink]}
partitions:
  gpu: {nodes: big, max: {time: 2d}}
  old: {state: closed}
qos:
  short: {max: {time: 1h}}
"""


def job(*lines):
    return "\n".join(["#!/bin/bash", *lines, ""])


def position(line, character):
    return {"line": line, "character": character}


def span(line, start, end):
    return {"start": position(line, start), "end": position(line, end)}


def codes(diagnostics):
    return [diagnostic["code"] for diagnostic in diagnostics]


def apply_edits(text, edits):
    """As an editor that counts in UTF-16 does."""
    starts = [0] + [match.end() for match in re.finditer("\r\n|\r|\n", text)]

    def offset(place):
        start = starts[place["line"]]
        return start + len(text[start:].encode("utf-16-le")[:2 * place["character"]].decode("utf-16-le"))

    pieces, copied = [], 0
    for edit in sorted(edits, key=lambda edit: offset(edit["range"]["start"])):
        assert offset(edit["range"]["start"]) >= copied, "edits overlap"
        pieces += [text[copied:offset(edit["range"]["start"])], edit["newText"]]
        copied = offset(edit["range"]["end"])
    return "".join(pieces) + text[copied:]


class ServerTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.uri = (self.folder / "job.sh").as_uri()

    def launch(self, *flags):
        client = Client([GPULINT, "lsp", *flags], str(self.folder), self.environment)
        self.addCleanup(client.stop)
        return client

    def start(self, *flags, capabilities=None):
        """A session that must end well, which under sanitizers means without a leak."""
        client = self.launch(*flags)
        client.initialize(capabilities)
        self.addCleanup(lambda: self.assertEqual(client.finish(), 0))
        return client

    def use_profile(self, profile=PROFILE):
        self.write("cluster.yaml", profile)
        self.write(".gpulint.yaml", "site: ./cluster.yaml\n")

    def ask_at(self, client, feature, marked):
        """Opens a text in which `|` marks the cursor, and asks there."""
        before, _, after = marked.rpartition("|")
        client.open(self.uri, before + after)
        character = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
        return client.ask(feature, self.uri, position=position(before.count("\n"), character))
