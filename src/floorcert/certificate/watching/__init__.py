"""Watching a certified threshold in service. docs/spot-check-proofs.md has the proof."""
