title: B′ beside a betting test
text: >-
  The SCoRE-inspired arm is B′ with its test of the risk replaced by a bet. The paper uses it to show that B′'s caution does not come from
  that test. In this run it certifies at least as often as B′ in {finding.score_at_least_bprime} cells, and more often in
  {score.cells_above_bprime}.
tables:
  head_to_head_summary: {quantity: Quantity, value: Value}
words:
  extra_powered_cells: Powered cells beyond those of B′
  "{arm}_cells_with_output": "{arm}: certifying cells"
  "{arm}_cells_at_half": "{arm}: cells certifying half the time"
  "{arm}_powered_cells": "{arm}: powered cells"
  "{arm}_violations": "{arm}: violations"
  cells_{arm}_at_least_bprime: "{arm}: cells certifying at least as often as B′"
  cells_{arm}_above_bprime: "{arm}: cells certifying more often than B′"
