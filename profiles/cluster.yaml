# What the profiles slurm, lsf and generic share. Any of these can be overridden on the command line.
jobs: 256  # submissions in the queue at once
cores: 1  # for each submission, whose jobs run one after another
retries: 2  # each retry doubles the memory
latency-wait: 60
scheduler: greedy
rerun-incomplete: true
rerun-triggers: [mtime]  # as in default/config.yaml
show-failed-logs: true
quiet: [host]  # not `rules`, which would hide why a submission failed
jobname: "floorcert.{jobid}.sh"  # the default holds the group's name, which may have a slash

# Jobs of one group are submitted together. A rule that is not named here gets a submission for each job.
groups:
  # A study with a single shard is one submission. One with more is planned in one, and has another for each shard.
  worlds: "{study}_1_of_1"
  seeds: "{study}_1_of_1"
  shard: "{study}_{shard}_of_{shards}"
  escalation: "{study}_table"
  escalation_followed: "{study}_table"
  grid: grid_table

  frontiers: analysis_
  figure2: analysis_
  axis_exponents: &analysis "analysis_{run}"
  bite: *analysis
  bite_classical: *analysis
  breakage: *analysis
  budget: *analysis
  contours: *analysis
  deep: *analysis
  dense_forms: *analysis
  dense_surface: *analysis
  envelope: *analysis
  figure1: *analysis
  figure3: *analysis
  figure4: *analysis
  figure5: *analysis
  figureA1: *analysis
  figureA2: *analysis
  figureA3: *analysis
  figureA4: *analysis
  figure_breakage: *analysis
  grid_summary: *analysis
  head_to_head: *analysis
  lattice: *analysis
  lattice_findings: *analysis
  pairs: *analysis
  positive: *analysis
  registered_forms: *analysis
  slack_thresholds: *analysis
  table4: *analysis
  table4_typeset: *analysis
  vanishing: *analysis
  seed_claims: "analysis_seeds/{seed}/"

  scoreboard: scoreboard
  scoreboard_figure: scoreboard
  scoreboard_page: scoreboard

  claim: report
  claims: report
  figure_replication: report
  replication: report
  manuscript: report
  report_page: report
  typeset_table: report

# How many unconnected parts of a group go into one submission. For the simulations, the parts are seeds.
group-components:
  "{study}_1_of_1": 10
  "{study}_{shard}_of_{shards}": 10
  "{study}_table": 10
  "analysis_{run}": 100
  "analysis_seeds/{seed}/": 100
  report: 100
