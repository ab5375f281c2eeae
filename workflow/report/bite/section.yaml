title: C1. The bite
text: >-
  The bite is the steep rise in the labels needed as the floor nears the frontier. The paper finds that they grow as 1/s², which is
  a slope of −2 on logarithmic axes, and it registered a band of −2.3 to −1.7 for that slope. In this run the slope is {bite.slope},
  with a 95% interval from {bite.slope_low} to {bite.slope_high}. The paper repeats the sweep on three families of worlds. The loss
  rate is a step in the continuum family, a parabola in the kcell family, and irregular in the non-theorem family.
tables:
  bite_fits:
    family: Family
    points: Slacks fitted
    slope: Slope
    slope_low: Interval, from
    slope_high: Interval, to
    bootstrap_low: Bootstrap, from
    bootstrap_high: Bootstrap, to
    margin_exponent: Margin exponent b
    slope_in_band: Slope in the band
words: {headline: registered sweep, nontheorem: non-theorem}
