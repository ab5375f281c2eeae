"""Benchmarks. Each module other than `harness` and `draw_floor` is an area, with a function `run(bench)`."""
