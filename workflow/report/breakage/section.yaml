title: Where B′ breaks
text: >-
  B′ assumes that the weights are constant on each cell. This sweep moves the target, with strength ε, towards the harder rows inside the
  cells, where B′ cannot see it. B′ goes on certifying the same threshold, which the paper calls the locked point, while its true risk
  rises. In this run the violations begin at ε = {finding.breakage_onset}, where that risk is {breakage.risk_at_onset}. Oracle-A has
  {breakage.oracle_a_violations} violations.
tables:
  breakage:
    strength: Strength ε
    n: Rows n = m
    frontier: Frontier β*
    locked_risk: Risk of the locked point
    "{arm}_frequency": "{arm}: share that certify"
    "{arm}_violation_rate": "{arm}: share that violate"
  breakage_summary: {quantity: Quantity, value: Value}
words:
  locked_policy: Last bin that the locked point accepts
  onset: Strength ε at which violations begin
  onset_risk: Risk of the locked point there
  onset_frontier: Frontier there
  max_weight: Largest weight
  "{arm}_least_frequency": "{arm}: least share that certify"
  "{arm}_frequency_spread": "{arm}: spread of that share"
  "{arm}_violations": "{arm}: violations"
