"""Corners of fitting in which a real controller's verdict is not the obvious one."""

from support import ProgramTest

PROFILE = """format: 1
scheduler: slurm:22.05
scheduling: {enforce_limits: all}
complete: [partitions]
default_partition: gpu
nodes:
  small: {count: 5, cpus: 12, memory: 60G, gpus: 1}
partitions:
  gpu: {nodes: small, max: {nodes: 2}}
  capped: {nodes: small, max: {memory_per_node: 50G}}
"""


class FitTest(ProgramTest):
    def is_refused(self, options):
        site = self.write("site.yaml", PROFILE)
        findings = self.findings("--site", site, "-", stdin=f"#!/bin/bash\n#SBATCH {options}\ntrue\n")
        return any(finding["severity"] == "error" for finding in findings)

    def test_tasks_may_spread_beyond_the_gpus_unless_nodes_are_stated(self):
        self.assertFalse(self.is_refused("--ntasks=16 --gpus=1"))
        self.assertTrue(self.is_refused("--ntasks=16 --gpus=1 --nodes=1-2"))
        self.assertTrue(self.is_refused("--ntasks=30 --gpus=1"))

    def test_all_of_the_memory_is_refused_under_a_cap(self):
        self.assertFalse(self.is_refused("--mem=0"))
        self.assertTrue(self.is_refused("--mem=0 --partition=capped"))
        self.assertTrue(self.is_refused("--mem=0 --partition=gpu,capped"))
