# The paper's studies cut down to seconds, for trying the workflow: snakemake --configfile config/presets/small.yaml
grid:
  worlds: [continuum1, continuum2]
  sizes: {low: 1024, high: 262144, rungs: 5}
  corner: {rungs: 0}
  replications: 40
  shards: {replay: 2, pooled: 2}
