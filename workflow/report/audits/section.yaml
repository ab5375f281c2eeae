title: Your audits
text: These are the audits that your config defines. Their columns are those of Table 4.
tables:
  audit:
    certifying_cells: Certifying cells
    violations: Violations
    holm_rejections: Holm rejections
    powered_cells: Powered cells
    max_powered_cp_ucb: Max powered CP-UCB
    pooled_cp_ucb: Pooled, per output
    pooled_cp_ucb_per_replication: Pooled, per replication
