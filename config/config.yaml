# The paper's studies. The values are those of the authors' release (see config/README.md).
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
  worlds: [continuum1, continuum2, continuum3, continuum4]
  arms: [oracle_a, bprime, floor_free, weighted_conformal, plug_in, dro_box]
  slack: 0.12
  sizes: {low: 256, high: 262144, rungs: 12}
  corner: {least: 64, span: 2, rungs: 4}
  replications: 1000
  escalation: {arm: bprime, band: [0.05, 0.95], times: 3}
  shards: {replay: 23, pooled: 6}
