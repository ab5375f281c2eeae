title: The paper's theory, computed
text: >-
  The proofs rest on worlds that are built to be hard, often as a feasible world and an infeasible twin that data can hardly tell apart.
  We build them, and compute each quantity that the paper states about them. The window is the range of sample sizes in which Theorem 5 says
  that every valid method must refuse at least half the time. The paper prints an oracle and a B′ that differ from those that its authors
  released and ran, so both forms are run here.
tables:
  theory_constructions: {construction: Construction, statements: Statements, instances: Instances, errata: Statements that fail}
  theory_statements:
    construction: Construction
    quantity: Quantity
    computed: Computed
    relation: Relation
    stated: Stated
    instances: Instances
    failures: Failures
  theory_printed_audit:
    certifying_cells: Certifying cells
    violations: Violations
    holm_rejections: Holm rejections
    powered_cells: Powered cells
    max_powered_cp_ucb: Max powered CP-UCB
    pooled_cp_ucb: Pooled, per output
    pooled_cp_ucb_per_replication: Pooled, per replication
  theory_printed_onsets:
    level: Level of shift
    "{arm}_onset": "{arm}: onset"
    oracle_ratio: Oracle, printed over released
    bprime_ratio: B′, printed over released
  theory_phases:
    level: Level of shift
    risk_n: Labels for the risk
    floor_m: Target rows for the floor
    floor_n: Labels for the floor
    sufficient_risk_n: Labels for the risk, by the proof
    sufficient_floor_m: Target rows for the floor, by the proof
    sufficient_floor_n: Labels for the floor, by the proof
    half_strip_cells: Half-strip cells
  theory_readouts: {quantity: Quantity, value: Value}
  theory_window:
    axis: Size varied
    bound_applies: The theorem applies
    most_frequency_inside: Highest share that certify in the window
    most_violation_rate_in_twin: Highest share that violate in the twin
    least_onset_over_window: Least onset over the window
    onset_exponent: Exponent of the onset in the slack
  theory_coarse_partition:
    world: World
    partition: Cells
    arm: Arm
    most_frequency: Highest share that certify
    most_violation_rate: Highest share that violate
    onset: Onset
  theory_separation: {most_frequency: Highest share that certify, most_violation_rate: Highest share that violate, onset: Onset}
words:
  theorem5_labels: Theorem 5, labels
  theorem5_target: Theorem 5, target rows
  theorem{n}: Theorem {n}
  lemma{n}: Lemma {n}
  proposition{n}: Proposition {n}
  replications: Replications
  observed_certified: Certified
  observed_risk_starved: Refused for the risk
  observed_floor_starved: Refused for the floor
  planned_nuisance_limited: Refusals put down to the estimate of the weights
  frontier_bounds_too_high: Bounds on the frontier that are too high
  frontier_bounds_at_floor: Bounds on the frontier that reach the floor
