"""The labels needed as the lattice of thresholds grows."""
