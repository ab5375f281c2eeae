"""Which form fits the surface of smallest certifiable slacks."""
