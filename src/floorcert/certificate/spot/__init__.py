"""The spot check, which picks the rows to label and takes their labels in rounds. docs/spot-check-proofs.md has the proofs."""
