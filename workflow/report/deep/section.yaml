title: The deep audit
text: >-
  Since B′ certifies so seldom, the paper reruns {deep.cells} of the cells where it does, with {setting.deep.replications} fresh replications
  each. In this run the formal arms have {deep.violations} violations in {deep.replications} replications.
tables:
  deep_audit:
    arm: Arm
    cells: Cells
    replications: Replications
    outputs: Outputs
    violations: Violations
    cp_ucb_per_output: CP-UCB, per output
    cp_ucb_per_replication: CP-UCB, per replication
words: {formal: Both formal arms}
