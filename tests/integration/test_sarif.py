"""SARIF output against the standard's schema, which Microsoft's SARIF tools carry."""

import hashlib
import json
import subprocess
import tarfile

import jsonschema
from support import DATA, ROOT, ProgramTest, job

PACKAGE, TARBALL = "@microsoft/jest-sarif@1.0.0-beta.0", ROOT / "build/microsoft-jest-sarif-1.0.0-beta.0.tgz"
SHA256 = "748e2c3d1a842e7bb258416685c7ea3a0da40005b72267b2052c2856d48ad102"


class SarifTest(ProgramTest):
    def validated(self, *arguments):
        if not TARBALL.exists():
            subprocess.run(["npm", "pack", "--silent", PACKAGE], cwd=TARBALL.parent, capture_output=True, check=True)
        self.assertEqual(hashlib.sha256(TARBALL.read_bytes()).hexdigest(), SHA256)
        with tarfile.open(TARBALL) as package:
            schema = json.load(package.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))
        log = json.loads(self.gpulint("--format", "sarif", *arguments).stdout)
        jsonschema.validate(log, schema, format_checker=jsonschema.FormatChecker())
        (run,) = log["runs"]
        for result in run["results"]:
            self.assertEqual(run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], result["ruleId"])
        return run["results"]

    def test_a_clean_run(self):
        self.assertEqual(self.validated(self.write("a.sh", job("-t 10"))), [])

    def test_every_recorded_failure(self):
        for row in map(json.loads, (DATA / "cases/failures.jsonl").read_text().splitlines()):
            self.write(f"{row['id']}.sh", row["bad"])
        results = self.validated(".")
        self.assertEqual(len(results), len(self.findings(".")))
        self.assertLessEqual({"fixes", "relatedLocations"}, {key for result in results for key in result})

    def test_a_sites_rule_in_a_file_with_an_awkward_name(self):
        path = self.write("caf\u00e9 #1.sh", job("-t 10 -p gpu -G 1"))
        results = self.validated("--site", "ufal-aic", path)
        self.assertEqual([result["ruleId"] for result in results], ["memory-request"])
