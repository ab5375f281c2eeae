"""The smallest certifiable slack, by sample size and floor."""
