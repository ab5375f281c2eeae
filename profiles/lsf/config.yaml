# snakemake --workflow-profile lsf
executor: cluster-generic
# bsub answers with a sentence, of which Snakemake needs the id. -M only limits memory, and rusage reserves it.
cluster-generic-submit-cmd: >-
  sh -c 'bsub -n {threads} -W {resources.runtime} -M {resources.mem_mb}MB
  -R "span[hosts=1] rusage[mem={resources.mem_mb}MB]" -o .snakemake/lsf-%J.log "$0"
  | sed -n "s/^Job <\([0-9]*\)>.*/\1/p" | grep .'
cluster-generic-status-cmd: >-
  sh -c 'case $(bjobs -noheader -o stat "$0" 2>&1) in
  DONE*) echo success;; EXIT*|ZOMBI*|*"is not found"*) echo failed;; *) echo running;; esac'
cluster-generic-cancel-cmd: bkill

# The rest is in ../cluster.yaml.
__use_yte__: true
__definitions__:
  - import yaml
  - from floorcert.reproduction.workflow.location import root
?for key, value in yaml.safe_load((root() / "profiles" / "cluster.yaml").read_bytes()).items():
  ?key: ?value
