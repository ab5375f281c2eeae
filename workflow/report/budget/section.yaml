title: The budget excerpt of Table 4
text: >-
  The bottom of Table 4 prices B′'s caution on one world, with n = m. In this run B′ needs {budget.first_ratio} times oracle-A's rows to
  certify at all, and {budget.full_ratio} times to certify always. The K-price is how its rate of certifying falls as the partition
  gets more cells.
tables:
  budget: {part: Sweep, cells: Cells K, n: Rows n = m, "{arm}_frequency": "{arm}: share that certify"}
  budget_summary: {quantity: Quantity, value: Value}
words:
  onset: sample size
  k_price: K-price
  first_ratio: B′ over oracle-A, to certify at all
  full_ratio: B′ over oracle-A, to certify always
  kappa_s: Margin times slack, κs
  "{arm}_first_ratio": "{arm} over oracle-A, to certify at all"
  "{arm}_full_ratio": "{arm} over oracle-A, to certify always"
  "{arm}_first_n": "{arm}: rows to certify at all"
  "{arm}_full_n": "{arm}: rows to certify always"
  "{arm}_first_frequency": "{arm}: share that certify at that first size"
