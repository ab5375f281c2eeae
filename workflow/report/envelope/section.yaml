title: C5. The price of estimating the shift
text: >-
  B′'s premium is its onset divided by oracle-A's. The paper finds that it grows in proportion to the number of cells K, that the bound B
  matters little, and that B′ has the same bite as oracle-A. In this run the premium is {envelope.premium} with 4 cells, and grows as K to
  the power {envelope.k_exponent}. The onset grows as B to the power {envelope.tight_b_exponent} when the weights come near the bound, and
  B′'s own bite has slope {envelope.bite_slope}.
tables:
  envelope_fits:
    fit: Power law
    points: Points fitted
    slope: Exponent
    slope_low: Interval, from
    slope_high: Interval, to
    spread: Largest over smallest
words:
  K_premium: Premium against K
  loose_B: Onset against B, weights well inside it
  tight_B: Onset against B, weights near it
  "{arm}_bite": Onset of {arm} against the slack
