title: Table 4. The validity audit
text: >-
  The audit runs every arm on a grid of {grid.cells} cells, each of which is one level of shift with one pair of sizes n and m. Beside the
  formal arms stand four others. The floor-free arm and weighted conformal check the risk but not the floor, the plug-in trusts its
  estimates, and the DRO box guards against every weight up to B.

  A cell is certifying if the arm has an output there, and powered if it has at least {setting.powered_outputs}. A Holm rejection is a
  cell whose violations per output exceed {setting.tolerance} significantly, after Holm's correction for the number of cells. In this run
  the formal arms have {finding.formal_no_violation} violations. Oracle-A certifies in {table4.oracle_a.certifying_cells} cells, and B′ in
  {table4.bprime.certifying_cells}.
tables:
  grid_summary: {quantity: Quantity, value: Value}
words:
  levels: Levels of shift
  cells_per_level: Cells at each level
  cells: Cells in all
  least_replications: Replications of a cell, at least
  escalated_cells: Cells given more replications
  least_escalated_replications: Replications of such a cell, at least
  most_replications: Replications of a cell, at most
  formal_max_powered_cp_ucb: Formal arms, largest bound on a powered cell
  formal_certifying_cells: Formal arms, certifying cells
  formal_violations: Formal arms, violations
  formal_holm_rejections: Formal arms, Holm rejections
