title: C3. The shape carries over, and the constants do not
text: >-
  A contour is the curve of sizes n and m at which oracle-A certifies half the time. The paper fits a curve with two constants at the
  mildest of four levels of shift, and applies it unchanged to the others. In this run its correlation with the measured contour, in
  logarithms, is {contour.l1.correlation} at level 1 and {contour.l4.correlation} at level 4. The median factor by which it misses grows
  from {contour.l1.factor_error} to {contour.l4.factor_error}. The strict test asks that the curve lie within the Monte Carlo bands of
  90% of the measured points.
tables:
  contour_levels:
    level: Level of shift
    variance: Variance of the weighted loss
    lines: Points measured
    correlation: Correlation
    factor_error: Median factor error
    share_in_band: Share within their bands
    strict_test_passes: Strict test passes
  contour_summary: {quantity: Quantity, value: Value}
words:
  a: Strict test's curve, constant for n
  b: Strict test's curve, constant for m
  c_n: Figure A1's curve, constant for n
  c_m: Figure A1's curve, constant for m
  levels_passing: Levels that pass the strict test
  error_rank_correlation: Rank correlation of error and level
  error_growth: Growth of the factor error
  variance_growth: Growth of the variance
  least_correlation: Least correlation at any level
