title: Spot checks
text: >-
  A spot check picks the rows to label, takes their labels in rounds, and stops as soon as the promise is settled. A hint is a guess of a
  row's loss, which changes the cost and never the guarantee. The good judge here flags 85% of the losses and 3% of the right answers, and
  the useless one flags 8% of both. The scope says whether the promise is about future traffic or about the rows of the pool.
tables:
  spotcheck_labels:
    curve: Loss curve
    hints: Hints
    certify_rate: Share certified
    mean_labels: Mean labels
    error: Standard error
    limit: Limit
    over_limit: Over the limit
    saving: Times fewer than with no hints
    one_look: One look
  spotcheck_boundary:
    world: World
    scope: Scope
    replications: Runs
    outputs: Certified
    violations: Wrong
    violation_rate: Share wrong
    lower_bound: Lower bound
  spotcheck_shifts:
    shift: Shift
    method: Method
    certify_rate: Share certified
    violation_rate: Share wrong
    lower_bound: Lower bound
    mean_labels: Mean labels
    coverage: Mean coverage
  spotcheck_cascades:
    data: Data
    method: Method
    labels: Labels
    coverage: Mean coverage
    error: Standard error
    violation_rate: Share wrong
    lead: Lead over BARGAIN with most labels
    frontier: Most that is safe
words:
  plain: No hints
  hinted: Source labels as hints
  budgeted: Hints and a budget
  ours: Spot check
  bargain: BARGAIN
