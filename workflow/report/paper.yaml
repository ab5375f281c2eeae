# What the report says of the paper as a whole. Each study's own words are in <study>/section.yaml.
title: "Certify or Refuse: A Cross-Model Map for Selective Risk Control with Coverage Floors under Covariate Shift"
authors: Jiamiao Liu, Dewen Qiao, Yu Zhang and Xuetao Chen
link: https://github.com/yahiko-l/certify-or-refuse

# The answer on each finding comes from the verdicts of the claims that its query finds.
findings:
  - {name: C1, query: C1, study: bite, says: "As a promise nears the best that is possible, the labels needed grow as the inverse square of the gap."}
  - {name: C2, query: C2, study: surfaces, says: "The cost in labelled rows and the cost in unlabelled rows add."}
  - {name: C3, query: C3, study: contours, says: "The shape of the certifiable region carries over between shifts, but its constants do not."}
  - {name: C4, query: C4, study: pairs, says: "The cost follows the shift among the answered rows, and not the shift over all rows."}
  - {name: C5, query: C5, study: envelope, says: "Estimating the shift costs labels in proportion to the number of cells used."}
  - {name: C6, query: C6, study: real, says: "On real question answering, the method refuses under each of 11 tunings."}
  - {name: Table 4, query: Table 4, study: grid, says: "The two methods that have a proof keep the promise wherever they certify."}

# Each of these is shown only while its claim has the verdict that it speaks of.
erratum:
  claim: surface635.nearest_ratio
  text: >-
    In C2, the paper's fit of the closest rival to the additive law stops short. Fitted in full, the rival's error is
    {surface635.nearest_ratio} times the additive law's, and not 2.2 times.
unchecked:
  claim: real.refusals
  text: >-
    Its refusals, and so C6, rest on language models' scores for 80,000 questions, which the authors did not release.
    Only the evaluation set was released, from which the frontiers of Figure 6a can be checked.

problem: >-
  An operator promises to answer at least a share β of some traffic automatically, with at most a share α of those answers wrong.
  The system answers when its confidence score passes a threshold. There are n labelled rows from a source, and m unlabelled rows
  from the target traffic, which is shifted. From these a method must certify a threshold that keeps the promise, or refuse. It may
  certify falsely with a chance of at most δ.
terms:
  Coverage, risk and floor: Coverage is the share of the traffic that is answered, and risk is the share of those answers that are wrong. The floor is β, the least coverage promised.
  Frontier β* and slack s: The frontier is the largest coverage whose risk is at most α. The slack, β* − β, is how far the promise lies inside it. The margin κ is the excess of the loss rate over α at the frontier.
  Weights, bound B and cells K: A row's weight is how much more common it is in the target than in the source, and no weight exceeds B. A partition of the scores into K cells declares where the weights are constant.
  Lattice: The finite list of thresholds from which a method may choose.
  World and replication: A world is a simulated source and target whose truth is known. A replication draws one set of data from it.
  Arm: A method under test. Oracle-A is told the true weights, and B′ estimates them on K cells. These two are the formal arms, which have a proof.
  Output and violation: An output is a threshold that an arm certifies. It is a violation if it truly breaks the promise.
  Onset and censoring: The onset is the smallest probed sample size at which an arm certifies often enough. It is censored if no probed size is enough.
  Clopper–Pearson bound (CP-UCB): An exact one-sided 95% upper bound on a rate.
  Registered: Fixed by the authors before the run that it judges.

# The studies of the paper, in its order. Any other study is ours, and comes after.
order: [frontiers, bite, surfaces, thresholds, contours, pairs, grid, deep, head_to_head, budget, envelope, positive, real, lattice, breakage, replicate]
