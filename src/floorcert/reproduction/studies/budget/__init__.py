"""The label budgets at the bottom of Table 4."""
