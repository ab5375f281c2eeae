title: The paper under other seeds
text: >-
  Getting the printed digits from the authors' seed shows that the code agrees, but not that a finding is more than luck. So every
  simulated study is run again under other seeds, which also change the random worlds, splits and bootstraps.
tables:
  findings: {description: Finding, seeds: Seeds, agreeing: Seeds in which it holds}
