title: C6. The real-data audit
text: >-
  The paper takes the questions of SQuAD as its source and those of NewsQA as its target, and promises α = 0.1 at β = 0.6. A leg is a run with
  one language model: Llama-3-8B in leg 1, and DeepSeek-V4-Flash in leg 2. It reports that B′ refuses every time, also for 11 choices of K,
  B and the cell edges, and that the frontier lies far below the floor.

  The refusals rest on each model's scores for the source and target questions, called the pools, which the authors did not release. Pools
  of your own repeat the method, but are another experiment. The frontiers need only the released evaluation set, which “snakemake fetch”
  downloads.
tables:
  frontier: {leg: Leg, alpha: Risk level α, frontier: Frontier, low: "Interval, from", high: "Interval, to"}
  frontier_findings: &quantities {quantity: Quantity, value: Value}
  variant_totals: *quantities
  locks: {leg: Leg, alpha: α, beta: β, delta: δ, thresholds: Thresholds, cells: Cells K, bound: Bound B}
  locked_thresholds: {leg: Leg, threshold: Threshold, coverage: Coverage, risk: Risk}
  refusals: {resamples: Resamples, refusals: Refusals, violations: Violations}
  pool_audit:
    resamples: Resamples
    risk_starved: Refusals for the risk
    floor_starved: Refusals for the floor
    outputs: Outputs
    violations: Violations
    risk: Mean risk
    coverage: Mean coverage
  table_a1:
    cells: Cells K
    bound: Bound B
    jitter: Edges moved, in cells
    status: Decision
    thresholds: Thresholds
    risk_passes: Passing the risk test
    floor_passes: Passing the floor test
words:
  leg1: Leg 1
  leg2: Leg 2
  no-cert: refused
  cert: certified
  "true": "yes"
  "false": "no"
  items: Questions in the evaluation set
  legs: Legs
  resamples: Bootstrap resamples
  risk_levels: Risk levels α
  highest_frontier: Highest frontier
  highest_interval_end: Highest end of an interval
  highest_interval_alpha: Risk level of that interval
  floor_above_every_interval: The floor is above every interval
  later_leg_higher: The later leg's frontier is the higher
  variants: Variants
  on_grid: Variants of K and B
  jittered: Variants with moved edges
  refusals: Variants refused
  fewest_risk_failures: Fewest thresholds that fail the risk test
