"""A short run of the comparison with a real controller."""

import subprocess
import unittest

from support import GPULINT, ROOT


class DifferentialTest(unittest.TestCase):
    def test_errors_are_the_controllers_refusals(self):
        clusters = [ROOT / "tests/data/slurm" / name for name in ("threads", "gpus", "wide")]
        command = [ROOT / "tests/integration/differential", "--gpulint", GPULINT, "--requests", "150", *clusters]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
