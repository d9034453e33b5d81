# What holds on every machine of the Argonne Leadership Computing Facility.
format: 1
abstract: true
title: Argonne Leadership Computing Facility
date: 2026-08
sources:
  guides: {title: ALCF user guides, url: "https://github.com/argonne-lcf/user-guides", date: 2026-08-19}
scheduler: pbs
platform:
  gpu_request: none
  nodes_shared: false
  proxy: "http://proxy.alcf.anl.gov:3128"
  resources:
    filesystems: {values: [home, eagle, grand], separator: ":"} # whether grand still exists is unknown
    system: {scope: chunk}
complete: [partitions]
min: {time: 5m}

checks:
  limit-missing: off
  cuda-visible-devices-set: off
  log-dir-missing: error

rules:
  project-required:
    kind: required-option
    require: {option: -A}
    message: every job needs a project
    help: add `#PBS -A PROJECT`
    wrong: "#PBS -l select=1"
    right: "#PBS -l select=1 -A Fusion"
  walltime-required:
    kind: required-option
    require: {option: walltime}
    message: every job needs a walltime
    help: add `#PBS -l walltime=HH:MM:SS`
    wrong: "#PBS -l select=1"
    right: "#PBS -l select=1,walltime=0:20:00"
  filesystems-required:
    kind: required-option
    require: {option: filesystems}
    message: every job must name the file systems that it uses
    fix: {set: -l filesystems=home}
    wrong: "#PBS -l select=1"
    right: "#PBS -l select=1,filesystems=home"
  filesystem-declared:
    kind: storage-undeclared
    when: {path: '(?:^|=)(?:/lus)?/(eagle|flare|home)/', option: filesystems}
    require: {option: {name: filesystems, has: "{1}"}}
    message: the script uses `/{1}`, which `filesystems` does not list
    fix: {append: "-l filesystems={1}", separator: ":"}
    wrong: "#PBS -l filesystems=home\ncd /eagle/Fusion"
    right: "#PBS -l filesystems=home\ncd /home/me"
  keep-is-doe:
    kind: forbidden-option
    forbid: {option: {name: -k, matches: '^(?![doe]{3}$)'}}
    message: "`-k` may only be `doe`, which the site adds itself"
    fix: {remove: true}
    replaces: pbs-keep-overrides-output
    wrong: "#PBS -k n"
    right: "#PBS -k doe"
  no-comments-among-directives:
    severity: note
    forbid: {text: '^#PBS .*\n\K#(?!PBS|#|!| ?PBS).*(?=\n#PBS )'}
    message: a comment between directives can break submission here
    wrong: "#PBS -q debug\n# a quick try\n#PBS -A Fusion"
    right: "# a quick try\n#PBS -q debug\n#PBS -A Fusion"

new:
  required: [account]
  omit: [ncpus, ngpus, mem, mpiprocs]
  login_shell: true
  launcher: mpiexec
