- id: gpulint
  name: gpulint
  description: Check Slurm and PBS job scripts, with an installed gpulint of this version or else one built once.
  entry: scripts/pre-commit-hook
  language: script
  types: [text]
  files: (^|/)[^/.]+$|\.(sh|bash|slurm|sbatch|sl|pbs|qsub|job|sub)$
  require_serial: true
- id: gpulint-system
  name: gpulint
  description: Check Slurm and PBS job scripts, with the gpulint on PATH.
  entry: gpulint check --force-exclude
  language: system
  types: [text]
  files: (^|/)[^/.]+$|\.(sh|bash|slurm|sbatch|sl|pbs|qsub|job|sub)$
  require_serial: true
