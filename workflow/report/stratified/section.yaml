title: The stratified certificate
text: >-
  Our stratified certificate makes the same assumption as B′, that the shift is constant on each cell of the scores, but tests the risk
  directly and estimates no weights. Its refined form also splits the cells at the thresholds. On the kcell world with 4 cells, B′ needs
  {stratified.labels.saving} times its labels. Its test is an e-value, a statistic whose mean is at most 1 when the promise is false.
tables:
  stratified_audit:
    certifying_cells: Certifying cells
    violations: Violations
    holm_rejections: Holm rejections
    powered_cells: Powered cells
    max_powered_cp_ucb: Max powered CP-UCB
    pooled_cp_ucb: Pooled, per output
    pooled_cp_ucb_per_replication: Pooled, per replication
    worst_violation_rate: Worst cell's violation rate
  stratified_onsets:
    ratio: Target rows per label
    cells: Cells K
    "{arm}_over_stratified": "{arm}, over ours"
    "{arm}": "{arm}: labels"
  stratified_surplus: {m: Target rows m, n: Labels n, "{arm}": "{arm}: share that certify"}
  stratified_breakage: {strength: Strength ε, n: Rows n = m, "{arm}_violation_rate": "{arm}: share that violate"}
  stratified_boundary:
    world: World
    labels: Labels from the
    replications: Replications
    outputs: Outputs
    violations: Violations
    violation_rate: Share that violate
    cp_ucb: CP-UCB
  stratified_enumeration: {losses: Losses, cases: Cases, largest_mean: Largest mean of the e-value}
