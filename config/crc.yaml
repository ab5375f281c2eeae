# Conformal risk control (docs/crc.md): snakemake crc
crc:
  alpha: 0.1
  held_out: {rows: 5, columns: 3, bound: 2}
  conditional:
    training_sets: 20
    training_rows: 60
    features: 20
    labels: 6
    population: 2000
    thresholds: 200
    calibration_rows: 60
    replications: 1000
  gap: {sizes: {low: 10, high: 3000, rungs: 40}, thresholds: 100001}

crc_audit:
  design: crc.design
  worlds: [continuum1, continuum2, continuum3, continuum4]
  arms: [crc]
  sampler: pooled
  slack: 0.12
  sizes: {low: 8, high: 32768, rungs: 13}
  replications: 2000
