# The paper's studies cut down to seconds, for trying the workflow: snakemake --configfile config/presets/small.yaml
grid:
  worlds: [continuum1, continuum2]
  sizes: {low: 1024, high: 262144, rungs: 5}
  corner: {rungs: 0}
  replications: 40
  shards: {replay: 2, pooled: 2}
deep: {replications: 20}
head_to_head: {replications: 20, shards: {replay: 1}}
contours: {resamples: 20}
budget: {replications: 20, sizes: {rungs: 5}, partitions: [4, 16], price_sizes: [1048576]}
bite: {slacks: [0.16, 0.08, 0.04, 0.02], sizes: {rungs: 12}, replications: 20, analysis: {resamples: 200}}
envelope:
  sizes: {low: 4096, rungs: 12}
  replications: 20
  partitions: [4, 16, 64]
  tight: {bounds: [5, 14, 40]}
  bite: {slacks: [0.16, 0.08, 0.04]}
positive: {sizes: {rungs: 3}, replications: 20}
pairs: {ratios: [1.5, 2.7], pairs_per_ratio: 3, replications: 60, shards: {replay: 1, pooled: 1}, analysis: {resamples: 50}}
thresholds:
  slacks: [0.012, 0.025, 0.05, 0.1, 0.2, 0.3]
  replications: 20
  n_axis: {n: {rungs: 5}}
  m_axis: {m: {rungs: 5}}
  plane: {n: {rungs: 2}, m: {rungs: 2}}
  shards: {replay: 1}
  analysis: {resamples: 10}
floors:
  relative_slacks: [0.05, 0.1, 0.2, 0.4]
  floors: [0.6, 0.3, 0.15]
  anchors: {sizes: [65536, 262144], replications: 20}
  vanishing: {replications: 20}
  supplement: {floors: [0.6], replications: 20}
dense: {floors: [0.6, 0.3, 0.15], surfaces: [{points: 4, replications: 20}], shards: {replay: 1}}
surfaces: {resamples: 50, trajectory: {sizes: [20], splits: 3}}
lattice: {lattice_sizes: [10, 50, 200], sizes: {low: 65536, rungs: 6}, replications: 20}
breakage: {replications: 60, strengths: [0.0, 0.6, 1.2], lock_replications: 10}
replication: {seeds: 2}

# Named targets.
spotcheck:
  boundary: {replications: 2}
  labels: {rows: 5000, replications: 4}
  shifts: {replications: 1}
  cascades: {replications: {ours: 4, bargain: 2}}
watching: {simulated: {replications: 4}, weekly: {replications: 2}}
compare:
  replications: 40
  row_budget: 10000
  rows: {most: 70000}
  shards: {pooled: 1}
  boundary: {scales: [1, 30], replications: 100, row_budget: 50000}
  labels:
    partitions: [4, 16]
    slacks: [0.16, 0.08]
    sizes: {rungs: 41}
    replications: 40
    row_sizes: {high: 65536, rungs: 11}
    row_replications: 10
  breakage: {strengths: [0.0, 0.6, 1.2], replications: 40, row_budget: 100000}
  real_shifts: {replications: 40, row_budget: 100000}
stratified: {boundary: {replications: 5}, enumeration: {most_draws: 2, worlds: 2}}
shield:
  p_total: 0.95
  games: [bertrand, gathering]
  sweep: {seeds: [0], budgets: [500, 2000]}
  attribution: {leading_rows: 1, cases: [{game: gathering, mode: sink, budget: 500}]}
  extensions: {budgets: [200], per_row: [10]}
  search_seeds: [0]
  search: {longest_stream: 500, most_per_row: 100}
  rollouts: {episodes: 20, cases: [{game: bertrand, sets: weissman, mode: support, budget: 100}]}
theory:
  sweep: {shares: [1, 0.5], alpha_places: [0, 1], sign_draws: 1, most_rows: 3}
  coarse_partition: {replications: 40, sizes: {rungs: 4}}
  separation: {replications: 40, sizes: {rungs: 4}}
printed: {replications: 40, shards: {pooled: 1}}
printed_onsets: {sizes: {rungs: 19}}
window: {slacks: [0.064, 0.016], sizes: {rungs: 30}, replications: 200}
