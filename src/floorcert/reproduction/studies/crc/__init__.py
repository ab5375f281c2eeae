"""What conformal risk control does and does not promise."""
