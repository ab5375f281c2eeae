# Snakemake is not on conda-forge, and conda would resolve another NumPy, so pip installs the pinned versions.
name: floorcert
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  - pip:
      - -r requirements/run.txt
      - -e .
