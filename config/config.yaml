# The paper's studies. The values are those of the authors' release (see config/README.md).
# A `stream` is the tag with which that release begins the keys of a study's random streams.
master_seed: 20260611
paper_seed: 20260611
shortcuts: true

promise: {alpha: 0.2, delta: 0.05, lattice_size: 50}
audit: {tolerance: 0.0625, powered_outputs: 47, holm_level: 0.05}

worlds:
  continuum1: {family: continuum, bins: 400, cells: 4, step: 0.55, safe: 0.05, unsafe: 0.55, tilt: 0.7, bound: 2}
  continuum2: {family: continuum, bins: 400, cells: 4, step: 0.55, safe: 0.05, unsafe: 0.55, tilt: 1.2, bound: 3}
  continuum3: {family: continuum, bins: 400, cells: 4, step: 0.55, safe: 0.05, unsafe: 0.55, tilt: 1.8, bound: 4}
  continuum4: {family: continuum, bins: 400, cells: 4, step: 0.55, safe: 0.05, unsafe: 0.55, tilt: 2.4, bound: 5}
  irregular: {family: irregular, bins: 400, cells: 4, tilt: 1.2, bound: 3}
  kcell: {family: kcell, bins: 256, base: 0.04, curve: 0.6, weights: [0.8, 1.6, 0.9, 0.7], bound: 5}
  breakage: {family: breakage, bins: 256, base: 0.02, curve: 0.9, weights: [1.30, 1.10, 0.85, 0.75], bound: 10, strength: 0}

grid:
  stream: B1
  worlds: [continuum1, continuum2, continuum3, continuum4]
  arms: [oracle_a, bprime, floor_free, weighted_conformal, plug_in, dro_box]
  slack: 0.12
  sizes: {low: 256, high: 262144, rungs: 12}
  corner: {least: 64, span: 2, rungs: 4}
  replications: 1000
  escalation: {arm: bprime, band: [0.05, 0.95], times: 3}
  shards: {replay: 23, pooled: 6}

deep:
  like: grid
  design: deep.design
  after: grid
  arms: [oracle_a, bprime, score]
  whole_level: 2
  start: 1000000
  replications: 4000
  shards: {replay: 1, pooled: 1}

head_to_head:
  like: grid
  arms: [bprime, score]
  replications: 2000
  shards: {replay: 3, pooled: 1}

contours:
  resamples: 200
  inside: 0.9

frontiers: {worlds: [continuum2], slack: 0.12, lattice_size: 10}

budget:
  streams: {onset: [B1edge, 2.0], k_price: R025}
  worlds: [kcell]
  arms: [oracle_a, bprime]
  slack: 0.12
  replications: 600
  sizes: {low: 512, high: 2097152, rungs: 13}
  partitions: [4, 8, 16, 32, 64]
  price_sizes: [262144, 1048576, 4194304]

bite:
  streams: {headline: B1bite, families: T2a}
  worlds: [continuum2, kcell, irregular]
  families: [continuum, kcell, nontheorem]
  arms: [oracle_a]
  slacks: [0.16, 0.11, 0.08, 0.055, 0.04, 0.028, 0.02, 0.017, 0.014]
  sizes: {low: 256, high: 8000000, rungs: 40}
  m: 16000000
  replications: 400
  frequency: 0.8
  analysis: {band: [-2.3, -1.7], resamples: 20000, seed: 20260624}

envelope:
  streams: {sweeps: T1a, tight: T1a_tight}
  worlds: [kcell]
  arms: [oracle_a, bprime]
  slack: 0.12
  sizes: {low: 512, high: 16777216, rungs: 34}
  replications: 600
  frequency: 0.5
  partitions: [4, 8, 16, 32, 64]
  loose_bounds: [5, 10, 20]
  tight: {bounds: [5, 7, 10, 14, 20, 28, 40], heavy: 0.7, light: 0.5}
  bite: {slacks: [0.16, 0.11, 0.08, 0.055, 0.04, 0.028, 0.02], m: 16000000, frequency: 0.8}

positive:
  stream: T4_pos
  worlds: [kcell]
  arms: [oracle_a, bprime]
  slacks: [0.2, 0.12]
  sizes: {low: 32768, high: 4194304, rungs: 8}
  replications: 2000

pairs:
  stream: B2
  arms: [bprime, oracle_a]
  families: [1, 2]
  ratios: [1.15, 1.5, 1.9, 2.3, 2.7, 3.0, 3.25, 3.5]
  pairs_per_ratio: 40
  match: {ess: 0.01, frontier: 0.005, ratio: 0.1}
  slack: 0.05
  m: 100000
  replications: 500
  search: {first: 250, limit: 536870912, tolerance: 1.1, frequency: 0.5, violations: 0.0625}
  shards: {replay: 7, pooled: 3}
  analysis: {resamples: 2000, seed: 20260611}

# The slacks below enter stream keys, where the last bit matters, so they are literals.
thresholds:
  streams: {n_axis: R021, m_axis: R022, plane: R023}
  worlds: [continuum2]
  arms: [oracle_a, bprime]
  slacks: [
    0.012, 0.014872269498351427, 0.018432033335966182, 0.02284384726459054, 0.02831165440818071, 0.03508821285855439,
    0.04348677982066174, 0.05389559242569597, 0.06679581461068822, 0.08278377968767286, 0.1025985568006018,
    0.12715611557337222, 0.15759166826422605, 0.19531214676003042, 0.24206124024306147, 0.3]
  replications: 500
  frequency: 0.5
  n_axis: {n: {low: 16384, high: 4194304, rungs: 8}, m: [16000000]}
  m_axis: {n: [4194304], m: {low: 16384, high: 4194304, rungs: 8}}
  plane: {n: {low: 65536, high: 2097152, rungs: 4}, m: {low: 65536, high: 2097152, rungs: 4}}
  shards: {replay: 3, pooled: 1}
  analysis: {exponent_range: [-2, -0.01], band: [-0.6, -0.4], resamples: 400}

floors:
  streams: {supplement: R023b, anchors: B1lad, vanishing: R024}
  design: thresholds.floors_design
  worlds: [continuum2]
  arms: [oracle_a, bprime]
  relative_slacks: [
    0.05, 0.06729500963161779, 0.09057236642639067, 0.12190136542044754, 0.16406707120152758, 0.22081790273476248,
    0.29719885782738964, 0.4]
  floors: [0.6, 0.3, 0.15, 0.075, 0.0375, 0.019]
  frequency: 0.5
  aim_tolerance: 0.25
  anchors: {sizes: [4096, 16384, 65536, 262144], least_accepted: 50, largest_relative_slack: 0.5, replications: 1000}
  vanishing: {size: 262144, replications: 500}
  supplement: {floors: [0.6, 0.3, 0.15], sizes: [1048576, 4194304], replications: 500}

dense:
  stream: T2c_sstar
  like: floors
  design: surfaces.design
  arms: [bprime]
  floors: [0.6, 0.3, 0.15, 0.075, 0.0375]
  range: [65536, 4194304]
  surfaces: [{points: 6, replications: 400}, {points: 13, replications: 800}]
  shards: {replay: 6, pooled: 1}

surfaces:
  entered_slack: 0.06
  train_share: 0.7
  resamples: 500
  seed: 20260611
  trajectory: {sizes: [40, 55, 70, 90, 110, 130, 134, 180, 240, 300, 360, 420, 500], splits: 24, subset_seed: 7000, split_seed: 9000}

lattice:
  stream: R027
  worlds: [continuum2]
  arms: [bprime]
  lattice_sizes: [10, 25, 50, 100, 200]
  slack: 0.06
  gap_share: 0.25
  sizes: {low: 512, high: 8000000, rungs: 18}
  m: 4000000
  replications: 500
  frequency: 0.8

breakage:
  streams: {strength: R064_eps, growth: R064_n, lock: R064_lock}
  worlds: [breakage]
  arms: [oracle_a, bprime]
  beta: 0.4
  replications: 2000
  strengths: [0.0, 0.2, 0.4, 0.6, 0.8, 1.0, 1.2]
  size: 4194304
  growth: {strength: 1.0, sizes: [262144, 1048576, 4194304, 16777216]}
  lock_replications: 96

replication:
  seeds: 20
  first_seed: 1
  headlines: [
    table4.oracle_a.certifying_cells, table4.bprime.certifying_cells, table4.plug_in.violations, bite.slope,
    envelope.k_exponent, envelope.bite_slope, pairs.f1.localized, pairs.f2.localized, surface41.r2,
    surface635.additive.rmse, surface635.nearest_ratio, contour.l4.factor_error]

audits: {}
studies: {}
