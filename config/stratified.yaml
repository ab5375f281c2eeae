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
  boundary:
    alpha: 0.2
    beta: 0.5
    replications: 400
    # In each world some threshold only just breaks that promise. A stratum is [lowest score, highest score, source mass,
    # target mass, mean loss], and may add a group. The other keys are those of RowWorld in stratified/boundary_worlds.py.
    worlds:
      flat risk: &flat
        strata: [[0.5, 1, 0.6, 0.4, 0.2001], [0, 0.5, 0.4, 0.6, 0.2001]]
      # Most runs certify, and both ends of their range are at stake.
      climbing risk: &climbing
        strata: [[0.5, 1, 0.5, 0.75, 0.05], [0, 0.5, 0.5, 0.25, 1]]
      # The risk falls to just over alpha where the run starts, and stays there.
      falling risk:
        strata: [[2, 3, 0.2, 0.25, 0.4002], [1, 2, 0.4, 0.25, 0], [0, 1, 0.4, 0.5, 0.2001]]
      # Past the floor, tied scores are safe and just unsafe in turn.
      sawtooth risk:
        strata: [
          [1, 2, 0.5, 0.5, 0.2001],
          [0, 0, 0.02, 0.02, 0.10005], [-1, -1, 0.02, 0.02, 0.30015], [-2, -2, 0.02, 0.02, 0.10005],
          [-3, -3, 0.02, 0.02, 0.30015], [-4, -4, 0.02, 0.02, 0.10005], [-5, -5, 0.02, 0.02, 0.30015],
          [-6, -6, 0.02, 0.02, 0.10005], [-7, -7, 0.02, 0.02, 0.30015], [-8, -8, 0.02, 0.02, 0.10005],
          [-9, -9, 0.02, 0.02, 0.30015], [-10, -10, 0.02, 0.02, 0.10005], [-11, -11, 0.02, 0.02, 0.30015],
          [-12, -12, 0.02, 0.02, 0.10005], [-13, -13, 0.02, 0.02, 0.30015], [-14, -14, 0.02, 0.02, 0.10005],
          [-15, -15, 0.02, 0.02, 0.30015], [-16, -16, 0.02, 0.02, 0.10005], [-17, -17, 0.02, 0.02, 0.30015],
          [-18, -18, 0.02, 0.02, 0.10005], [-19, -19, 0.02, 0.02, 0.30015], [-20, -20, 0.02, 0.02, 0.10005],
          [-21, -21, 0.02, 0.02, 0.30015], [-22, -22, 0.02, 0.02, 0.10005], [-23, -23, 0.02, 0.02, 0.30015],
          [-24, -24, 0.02, 0.02, 0.10005]]
      sorted rows: {<<: *climbing, ordered: true}
      # The first score is safe and just short of the floor. The second clears the floor and is just unsafe.
      ties: {strata: [[2, 2, 0.4, 0.4999, 0.15], [1, 1, 0.3, 0.2, 0.325075], [0, 0, 0.3, 0.3001, 1]], n: 2000, m: 2000}
      constant scores: {strata: [[1, 1, 1, 1, 0.2001]]}
      one threshold: {<<: *flat, thresholds: {low: 0.1, high: 0.1, count: 1}}
      empty cells: {<<: *climbing, thresholds: {low: 0, high: 1, count: 100}}
      # Target rows that the source lacks are wrong, and are just enough to break a promise that the source would keep.
      target beyond the source: {strata: [[2, 3, 0, 0.1113, 1], [0, 1, 1, 0.8887, 0.1]]}
      target in a gap of the source: {strata: [[3, 4, 0.2, 0.1, 0], [2, 3, 0, 0.3, 1], [0, 2, 0.8, 0.6, 0]]}
      target crowded on few source rows: {strata: [[3, 4, 0.3, 0.1, 0], [2, 3, 0.004, 0.2001, 1], [0, 2, 0.696, 0.6999, 0]]}
      group missing from the source: {strata: [[0, 1, 0, 0.1113, 1, 1], [0, 1, 1, 0.8887, 0.1]]}
      groups: {strata: [[0, 1, 0.8, 0.5, 0.10005], [0, 1, 0.2, 0.5, 0.30015, 1]]}
      fractional losses: {<<: *flat, graded: 1}
      rare fractional losses: {<<: *flat, graded: 0.002}
      drift: {<<: *flat, drift: 0.05}
      many labels: {<<: *flat, n: 10000, m: 150}
      many target rows: {<<: *flat, n: 300, m: 15000}
  # Every outcome of up to this many source and target draws.
  enumeration: {most_draws: 4, worlds: 30}
