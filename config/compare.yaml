# The scoreboard (docs/compare.md): floorcert compare, or snakemake compare. Its grid is the paper's.
compare:
  like: grid
  design: compare.design
  sampler: pooled
  reads: [stratified, flights]
  arms: [oracle_a, bprime, score, dro_box, floor_free, weighted_conformal, plug_in, stratified]
  own_arms: []  # floorcert compare fills this in
  shards: {pooled: 4}

  # `replications` is for arms on counts. An arm on rows gets as many as fit in `row_budget` rows, within `rows` below.
  replications: 400
  row_budget: 50000
  rows: {least_replications: 4, most: 300000}
  # Each boundary world is run at its own sample sizes times each scale, with this many `bins` for a range of scores.
  boundary: {scales: [1, 100], bins: 20, replications: 1000, row_budget: 500000}
  labels:
    worlds: [kcell]
    slack: 0.12
    partitions: [4, 16, 64]
    slacks: [0.16, 0.08, 0.04]
    sizes: {low: 64, high: 67108864, rungs: 121}
    frequency: 0.5
    replications: 400
    row_sizes: {low: 64, high: 262144, rungs: 25}
    row_replications: 40
  breakage:
    worlds: [breakage]
    beta: 0.4
    strengths: [0.0, 0.4, 0.8, 1.2]
    sizes: [16384, 4194304]
    replications: 400
    row_budget: 1000000
  real_shifts: {replications: 400, row_budget: 1000000}
