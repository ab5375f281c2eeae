title: Real shifts among flights
text: >-
  The task is to promise automatically that a flight from New York will arrive on time, given its delay at departure. Every outcome is
  known, so each certificate can be judged against the truth. A shift is from one airport, season or time of day to another. A control is
  an artificial shift under which the assumption of a constant shift on each cell holds exactly. The narrowest certified threshold answers
  least, and the widest most.
tables:
  shifts:
    shift: Shift
    method: Method
    certify_rate: Share certified
    violation_rate: Share wrong
    risk: Mean risk
    coverage: Mean coverage
    contradicted_rate: Share where labels contradict the assumption
words:
  control_newsqa_leg{n}: control, NewsQA leg {n}
  narrowest: Ours under the assumption, narrowest
  widest: Ours under the assumption, widest
  exact_{n}: Ours with {n} target labels
