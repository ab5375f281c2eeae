title: A lattice that is too coarse
text: >-
  If no threshold of the lattice lies between the floor and the frontier, no amount of data certifies. The zero-margin floor is put in such
  a gap of the coarsest lattice, and the regular floor lies 0.06 below the frontier. The paper finds that finer lattices need fewer labels,
  with an exponent between −2 and 0. In this run the exponents are {lattice.regular.exponent} and {lattice.zero_margin.exponent}.
tables:
  lattice: {size: Thresholds in the lattice, kind: Floor, required_n: Labels needed}
words: {zero_margin: zero margin}
