"""The audit grid behind Table 4 and Figure 1."""
