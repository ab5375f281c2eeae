title: C5, continued. B′ does certify, given enough rows
text: >-
  On one world that meets its assumption, B′ is run on ever larger samples. In this run it always certifies from {positive.s20.full_n} rows
  at slack 0.2, and from {positive.s12.full_n} at slack 0.12. Of its {positive.bprime.outputs} outputs, {positive.bprime.violations} are violations.
tables:
  positive_summary:
    arm: Arm
    cells: Cells
    replications: Replications
    outputs: Outputs
    violations: Violations
    cp_ucb_per_output: CP-UCB, per output
    cp_ucb_per_replication: CP-UCB, per replication
