title: Watching a certified threshold
text: >-
  Once a threshold is in service, watching reads its traffic batch by batch, and raises an alarm when the promise is shown broken. The
  chance of ever raising a false alarm is at most δ. On the flights, thresholds are certified in autumn and watched into December, when
  winter breaks them all.
tables:
  watching_simulated:
    case: Case
    replications: Runs
    false_alarm_rate: Share with a false alarm
    true_alarm_rate: Share with a true alarm
    mean_delay: Mean batches to the alarm
  watching_flights:
    certificate: Certificate
    runs: Runs
    broken_before: Share broken in a week of November
    false_alarm_rate: Share with a false alarm
    alarm_before: Share with an alarm in November
    alarm_in_last_month: Share with the first alarm in December
words:
  spot_check: From a spot check
  widest: The widest, from one look
  assumed: Under the assumption
