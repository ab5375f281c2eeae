# The studies of this project's own certificate: snakemake stratified. Each is `like` a study of the paper, and runs the
# paper's two formal arms on the same draws.
stratified_grid:
  like: grid
  sampler: pooled
  arms: [stratified, stratified_refined, oracle_a, bprime]
  shards: {pooled: 4}

stratified_labels:
  like: envelope
  design: stratified.design
  sampler: pooled
  arms: [stratified, stratified_refined, oracle_a, bprime]
  sizes: {low: 512, high: 33554432, rungs: 65}
  ratios: [1, 10]
  surplus: {m: 1000, n: [250, 500, 1000, 2000, 4000, 10000, 30000, 100000, 1000000]}
  shards: {pooled: 1}

stratified_breakage:
  like: breakage
  sampler: pooled
  arms: [stratified, stratified_refined, oracle_a, bprime]
  size: 16384
  growth: {strength: 0.8, sizes: [1024, 4096, 16384, 65536, 262144, 1048576, 4194304]}
  shards: {pooled: 1}

stratified:
  # Runs of floorcert.certify on each boundary world, with and without the assumption.
  boundary: {beta: 0.5, replications: 400}
  # Every outcome of up to this many source and target draws.
  enumeration: {most_draws: 4, worlds: 30}
