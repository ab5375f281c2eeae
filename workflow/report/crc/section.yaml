title: Conformal risk control
text: >-
  Conformal risk control picks a threshold from labelled calibration rows so that the expected loss on a new row is at most α. That mean
  is over all rows, answered or not, and is called the marginal risk. This study checks the guarantee, and shows what it leaves out: the
  risk among the answers (the selective risk), the floor, and any shift. S marks an answer and L is its loss.
tables:
  crc_held_out: &quantities {quantity: Quantity, value: Value}
  crc_conditional: *quantities
  crc_gap: *quantities
  crc_audit:
    world: World
    max_source_marginal_risk: Marginal risk, source
    max_target_marginal_risk: Marginal risk, target
    max_selective_risk: Selective risk
    max_above_alpha: Chance of selective risk above α
    max_below_floor: Chance of coverage below β
    max_violation_rate: Chance of either
    max_simulated_violation_rate: Chance of either, simulated
words:
  cases: Cases
  failures: Failures
  equalities: Cases with a mean loss of exactly α
  failures_without_correction: Failures of the plain column mean
  training_sets: Training sets
  least_expected_loss: Least expected loss
  most_expected_loss: Largest expected loss
  most_standard_error: Largest standard error
  share_of_calibrations_above_alpha: Share of calibrations with a loss above α
  mean_loss_if_calibrated_on_training_rows: Mean loss if the training rows also calibrate
  sizes: Sample sizes
  least_share_of_limit: Least gap, as a share of its limit
  most_share_of_limit: Largest gap, as a share of its limit
