title: C4. The shift among the answered rows sets the cost
text: >-
  The effective sample size (ESS) measures how uneven the weights are over all rows. The localized functional, E[w²S]/E[wS]², measures
  it among the answered rows alone, where w is the weight and S marks an answer. The paper builds pairs of worlds with the same ESS and
  different functionals, in two families. In family 1 of this run, the rank correlation (Spearman's) of the labels that B′ needs is
  {pairs.f1.localized} with the functional and {pairs.f1.ess} with ESS. In family 2 it is {pairs.f2.localized} with the functional, and
  {pairs.f2.censored} worlds are censored. The paper claims no such effect for oracle-A.
tables:
  pairs_correlations:
    family: Family
    arm: Arm
    worlds: Worlds
    censored: Censored
    localized: Spearman, functional
    localized_low: Interval, from
    localized_high: Interval, to
    ess: Spearman, ESS
    within_pair: Agreement within pairs
