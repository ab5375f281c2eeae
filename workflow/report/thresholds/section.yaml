title: C2, continued. One axis at a time, and the vanishing floor
text: >-
  The map predicts that the smallest certifiable slack falls as the inverse square root of n, and of m. The paper registered a band of
  −0.6 to −0.4 for those exponents, and reports that their intervals are not inside it. It also finds that the slack shrinks with the
  floor β, so that it is the floor that makes certification hard.
tables:
  axis_exponents:
    axis: Size varied
    points: Sizes fitted
    exponent: Exponent
    low: Interval, from
    high: Interval, to
    interval_in_band: Interval in the band
