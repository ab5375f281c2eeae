# The studies of this project's spot check and of watching: snakemake spotcheck watching. See docs/spot-check-proofs.md.
spotcheck:
  boundary:
    promise: {alpha: 0.1, beta: 0.5, delta: 0.05}
    rows: 1500
    replications: 300
    # A stratum is [share of the rows, mean loss], from the highest scores down, and a third entry of 1 ties its scores. In each
    # world some threshold is wrong by one loss. `judge` has the chances that a hint flags a loss and a right answer, `skipped`
    # is the share of the losses that get no label, and `graded` makes every loss 0.02 or 0.98. With `budgets` the user looks
    # at every step and keeps buying more, and with `first_look` goes on from what certify refuses with that many labels.
    worlds:
      flat risk: &flat {strata: [[1, 0.1]]}
      with a budget: {<<: *flat, budget: 300}
      # Most runs certify, and the widest threshold is at stake.
      climbing risk: {strata: [[0.6, 0.02], [0.04, 1], [0.36, 0.13333333333333333]], budget: 400}
      # The first score is safe and just short of the floor. The second clears the floor and is just unsafe.
      ties: {strata: [[0.498, 0.02, 1], [0.302, 0.2319205298013245, 1], [0.2, 1, 1]]}
      # The floor is plainly unsafe, so only a later start can pass.
      confident errors: {strata: [[0.09, 1], [0.81, 0], [0.1, 0.1]]}
      fractional losses: {<<: *flat, graded: true, budget: 300}
      good hints: {<<: *flat, judge: [0.85, 0.03], budget: 200}
      misleading hints: {<<: *flat, judge: [0, 0.1], budget: 200}
      skipped rows: {<<: *flat, skipped: 0.7, budget: 300}
      best moment: {<<: *flat, budget: 100, budgets: [100, 200, 400]}
      after a refusal: {<<: *flat, first_look: 400}
  labels:
    promise: {alpha: 0.1, delta: 0.05}
    rows: 50000
    replications: 1000
    # `rate` has the coefficients of the loss rate, as a polynomial in the share of rows that score higher.
    curves:
      flat: {rate: [0.06], beta: 0.6}
      quadratic: {rate: [0.02, 0, 0.4], beta: 0.6}
      linear: {rate: [0.02, 0.42], beta: 0.2}
    judges: {good judge: [0.85, 0.03], useless judge: [0.08, 0.08]}
  shifts: {budget: 500, replications: 100}
  # Outside data, which `snakemake fetch_cascades` downloads. The comparison also needs the package bargain.
  cascades:
    release: https://raw.githubusercontent.com/ucbepic/BARGAIN/c39da107a45722d116530a92055fcb0c2380a621/examples/pre_computed_eval/data
    delta: 0.05
    budgets: [100, 200]
    replications: {ours: 1000, bargain: 300}
    sets:
      court_opinion: {alpha: 0.1, beta: 0.4, sha256: 468a885b51a4da44fbb87afafcee77755147d45769dc4c4e34ffd2161e3e636d}
      reviews: {alpha: 0.15, beta: 0.25, sha256: ec27b0c701b3e59465823c519e1df586a343aa1a64ed7fc652221c5410000be0}
      onto: {alpha: 0.03, beta: 0.5, sha256: 09c732df6a8d0e7445218f43e41dd6037d0d5b65cda2713df9f39f5c14422c87}

watching:
  simulated:
    promise: {alpha: 0.1, beta: 0.6, delta: 0.05}
    replications: 500
    # A stretch is [batches, risk, coverage].
    cases:
      on the boundary: {rows: 200, stretches: [[100, 0.1, 0.6]]}
      risk jumps: {rows: 200, stretches: [[26, 0.06, 1], [40, 0.15, 1]]}
      risk creeps: {rows: 200, stretches: [[26, 0.06, 1], [100, 0.12, 1]]}
      coverage drops: {rows: 200, stretches: [[26, 0.06, 0.7], [10, 0.06, 0.4]]}
  # The first and last month in which thresholds are certified, and of those in which they are watched.
  weekly: {certified: [9, 10], watched: [11, 12], labels: 300, replications: 100}
