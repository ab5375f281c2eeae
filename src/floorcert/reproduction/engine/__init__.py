"""Drawing counts from a world, running arms on them, and searching over sample sizes and slacks."""
