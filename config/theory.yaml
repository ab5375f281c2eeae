# The paper's theory as checks that run (docs/theory.md): snakemake theory
theory:
  sweep: {shares: [1, 0.5, 0.2], alpha_places: [0, 0.25, 0.5, 0.75, 1], pairs: [7, 32, 256], sign_draws: 8, most_rows: 12}
  readout_replications: 50
  coarse_partition:
    arms: [oracle_a, bprime, bprime_printed, stratified]
    amplitude: 0.25
    pairs: 32
    sizes: {low: 1024, high: 1073741824, rungs: 11}
    replications: 400
  separation:
    arms: [bprime, bprime_printed, stratified, dro_box]
    sizes: {low: 1024, high: 2000000000, rungs: 12}
    replications: 400

printed:
  like: grid
  arms: [oracle_a, oracle_printed, bprime, bprime_printed]
  sampler: pooled
  replications: 500
  shards: {pooled: 2}

printed_onsets:
  like: printed
  design: theory.onsets_design
  replications: 1000
  sizes: {low: 1024, high: 268435456, rungs: 73}
  shards: {pooled: 1}

window:
  design: theory.window_design
  arms: [oracle_a, oracle_printed, bprime, bprime_printed, score, dro_box, stratified, plug_in]
  sampler: pooled
  beta: 0.6
  kappa: 0.08
  slacks: [0.064, 0.032, 0.016, 0.008]
  ample: {n: 1000000000000, m: 1000000000000}
  inside_rungs: 3
  sizes: {low: 4, high: 100000000000, rungs: 160}
  replications: 400
