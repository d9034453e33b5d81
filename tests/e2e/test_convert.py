"""`gpulint convert`: the request survives, the body's bytes stay, and a loss is never silent."""

import json
import subprocess

from support import ProgramTest

PBS = """#!/bin/bash
# Trains the model.
#PBS -N train
#PBS -l select=2:ncpus=8:mpiprocs=2:ngpus=2:mem=64gb
#PBS -l walltime=12:00:00
#PBS -J 1-10
#PBS -m ae
#PBS -W depend=afterok:123
#PBS -j oe

cd $PBS_O_WORKDIR
mpirun   ./solve "${PBS_ARRAY_INDEX}"   # café
"""
SLURM = """#!/bin/bash
#SBATCH --nodes=2 --ntasks-per-node=4 --cpus-per-task=2   # two full nodes
#SBATCH --gres=gpu:4
#SBATCH --mem=32G
#SBATCH --time=1-06:00:00
#SBATCH --array=0-9
srun ./solve "$SLURM_ARRAY_TASK_ID"
"""


class ConvertTest(ProgramTest):
    def convert(self, script, *arguments, status=0):
        return self.gpulint("convert", *arguments, "-", stdin=script, status=status)

    def amounts(self, script):
        job = json.loads(self.gpulint("show", "--format", "json", "-", stdin=script).stdout)["jobs"][0]
        return [job[key] for key in ("time_seconds", "nodes", "tasks", "cpus_per_task", "memory_per_node_mib", "gpus")]

    def test_pbs_to_slurm(self):
        script = self.convert(PBS).stdout
        self.assertEqual(self.amounts(script), [43200, 2, 4, 4, 65536, 4])
        for line in ("--job-name=train", "--array=1-10", "--mail-type=END,FAIL", "--dependency=afterok:123"):
            self.assertIn(f"#SBATCH {line}\n", script)
        self.assertTrue(script.startswith("#!/bin/bash\n# Trains the model.\n"))
        self.assertTrue(script.endswith('\ncd $SLURM_SUBMIT_DIR\nmpirun   ./solve "${SLURM_ARRAY_TASK_ID}"   # café\n'))

    def test_slurm_to_pbs_and_back(self):
        script = self.convert(SLURM).stdout
        self.assertIn("#PBS -l select=2:ncpus=8:mpiprocs=4:ngpus=4:mem=32gb\n", script)
        self.assertIn("\n# two full nodes\n", script)
        self.assertTrue(script.endswith('cd "$PBS_O_WORKDIR" || exit\nmpiexec ./solve "$PBS_ARRAY_INDEX"\n'))
        self.assertEqual(self.amounts(self.convert(script).stdout), self.amounts(SLURM))

    def test_torque_to_either(self):
        torque = "#!/bin/bash\n#PBS -l nodes=2:ppn=4:gpus=1,walltime=1:00:00\n#PBS -t 1-3\nmpirun ./a $PBS_ARRAYID\n"
        for target, words in (("slurm", "--gres=gpu:1"), ("pbs", "select=2:ncpus=4:mpiprocs=4:ngpus=1")):
            script = self.convert(torque, "--to", target).stdout
            self.assertIn(words, script)
            self.assertNotIn("PBS_ARRAYID", script)
        self.assertIn("-l nodes=2:ppn=8:gpus=4\n", self.convert(SLURM, "--to", "torque", status=1).stdout)

    def test_what_has_no_equivalent_stays_as_a_comment(self):
        done = self.convert(SLURM.replace("--mem=32G", "--signal=USR1@60"), status=1)
        self.assertIn("# gpulint: not converted: --signal=USR1@60\n", done.stdout)
        self.assertIn("--signal", done.stderr)

    def test_an_unknown_amount_does_not_take_the_gpus_with_it(self):
        done = self.convert("#!/bin/bash\n#PBS -l nodes=1:ppn=half:gpus=2\n./solve\n", status=1)
        self.assertIn("#SBATCH --gres=gpu:2\n", done.stdout)
        self.assertIn("not converted: -l nodes=1:ppn=half:gpus=2\n", done.stdout)

    def test_sbatch_is_kept_from_reading_the_body(self):
        script = self.convert("#!/bin/bash\n#PBS -N a\n./solve\n#PBS_TASKNUM=1\n").stdout
        self.assertIn("#SBATCH --ignore-pbs\n", script)
        self.assertTrue(script.endswith("\n#PBS_TASKNUM=1\n"))

    def test_variables_keep_their_meaning(self):
        body = 'echo $((SLURM_JOB_ID % 100)) "$SLURM_CPUS_PER_TASK" "$SLURM_JOB_NAME" SLURM_JOB_NAME.txt\n'
        script = self.convert("#!/bin/bash\n#SBATCH -N 1 -n 4 -c 2\n" + body).stdout
        job = {"PBS_JOBID": "1234.server", "PBS_O_WORKDIR": "/", "NCPUS": "8", "PBS_JOBNAME": "fit"}
        ran = subprocess.run(["/bin/bash", "-c", script], env=job, capture_output=True, text=True, check=True)
        self.assertEqual(ran.stdout, "34 2 fit SLURM_JOB_NAME.txt\n")
        ranks = "#!/bin/bash\n#PBS -l select=1:ncpus=8:mpiprocs=8\nmpirun -np $NCPUS ./solve\n"
        self.assertIn("-np $SLURM_CPUS_ON_NODE ", self.convert(ranks).stdout)

    def test_a_script_for_both_schedulers_keeps_its_tests(self):
        body = 'if [ -n "$SLURM_JOB_ID" ]; then ./a; elif [ -n "$PBS_JOBID" ]; then ./b; fi\n'
        self.assertTrue(self.convert("#!/bin/bash\n#PBS -N a\n" + body).stdout.endswith(body))

    def test_single_cores_become_tasks(self):
        script = self.convert("#!/bin/bash\n#PBS -l select=128:ncpus=1:mem=2gb\nmpirun ./solve\n").stdout
        self.assertIn("#SBATCH --ntasks=128\n#SBATCH --mem-per-cpu=2G\n", script)

    def test_logs_follow_the_working_directory(self):
        self.assertIn("#PBS -o /data/out.log\n", self.convert("#!/bin/bash\n#SBATCH -D /data -o out.log\n./a\n").stdout)

    def test_to_another_centre(self):
        job = "#!/bin/bash -l\n#PBS -q old\n#PBS -l select=1:ncpus=7:ngpus=1,walltime=2:00:00\npython train.py\n"
        script = self.convert(job, "--site", "ulhpc-iris").stdout
        self.assertIn("#SBATCH --partition=gpu\n", script)
        self.gpulint("--site", "ulhpc-iris", "-", stdin=script, status=0)

    def test_saved_on_windows(self):
        self.assertEqual(self.convert("\ufeff" + PBS.replace("\n", "\r\n")).stdout, self.convert(PBS).stdout)

    def test_no_job(self):
        self.assertIn("no directives", self.convert("echo hello\n", status=2).stderr)
