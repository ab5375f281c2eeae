# Certified shields from transition counts: snakemake shield (see docs/shields.md).
# A `budget` is a prefix of the stream of a `seed`. `per_row` is direct samples of every row, which follow `master_seed`.
shield:
  p_total: 0.2
  max_sweeps: 20000

  games: [bertrand, gathering, markov_stag_hunt, pursuit, pursuit_easy]
  sweep:
    sets: weissman
    seeds: [0, 1, 2, 3, 4]
    budgets: [10000, 50000, 250000]
    delta_cov: [0.05]

  attribution:
    sets: weissman
    seed: 0
    delta_cov: 0.05
    leading_rows: 5
    cases:
      - {game: gathering, mode: sink, budget: 250000}
      - {game: markov_stag_hunt, mode: sink, budget: 10000}
      - {game: pursuit, mode: support, budget: 250000}
      - {game: pursuit_easy, mode: support, budget: 250000}
      - {game: pursuit_easy, mode: support, per_row: 300}
      - {game: pursuit_easy, mode: support, per_row: 1000}

  extensions:
    game: pursuit_easy
    seed: 0
    delta_cov: 0.05
    budgets: [10000, 250000]
    budget_sets: [pooled]
    per_row: [300, 1000, 3000]
    per_row_sets: [weissman, binomial]

  search_sets: [weissman, binomial, pooled]  # savings are measured against the first
  search_seeds: [0, 1, 2]
  search: {game: pursuit_easy, delta_cov: 0.05, longest_stream: 250000, most_per_row: 5000}

  rollouts:
    seed: 0
    delta_cov: 0.05
    episodes: 4000
    cases:
      - {game: gathering, sets: weissman, mode: support, budget: 250000}
      - {game: markov_stag_hunt, sets: weissman, mode: sink, budget: 250000}
      - {game: pursuit_easy, sets: pooled, mode: support, budget: 250000}
