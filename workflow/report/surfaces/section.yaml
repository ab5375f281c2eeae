title: C2. The two costs add
text: >-
  The smallest slack that B′ can certify, s*, depends on n, m and β. A surface is a table of it, with one cell for each choice of the
  three. The paper compares five forms for that surface: a term for n plus a term for m (additive), the larger of the two (max), either
  term alone, and both without β (floor-free). Each is fitted on 70% of the cells and scored on the rest, by its root-mean-square error
  (RMSE). The additive form separates if its 95% interval lies below those of all the others.

  On {surface635.cells} cells its error is {surface635.additive.rmse}. The paper's fit of the max form stalls before it converges. With
  that fit the nearest rival's error is {surface635.nearest_ratio_stalled} times as large, and with a converged fit it is
  {surface635.nearest_ratio} times as large.
tables:
  registered_forms: &forms
    cells: Cells
    form: Form
    rmse: Held-out RMSE
    low: Interval, from
    high: Interval, to
    r2: Held-out R²
    separates_paper: Separates, paper's fit
    separates_converged: Separates, converged fit
  dense_forms: *forms
  trajectory:
    surface: Surface
    cells: Cells used
    splits: Splits
    share_paper: Share separating, paper's fit
    share_converged: Share separating, converged fit
    gap: Gap to the floor-free form
words:
  n_only: n only
  m_only: m only
  max_form: max, as in the paper
  max_converged: max, converged
  floor_free: floor-free
  dense{n}: "{n} sizes on each axis"
