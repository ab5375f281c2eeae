# The block of config/shield.yaml.
$defs:
  shield_game: {enum: [bertrand, gathering, markov_stag_hunt, pursuit, pursuit_easy]}
  shield_noisy_game: {enum: [pursuit, pursuit_easy]}
  shield_sets: {enum: [weissman, binomial, pooled]}
  shield_set_list: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/shield_sets"}}
  shield_mode: {enum: [support, sink]}
  shield_seeds: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/seed"}}
  shield_size: {type: integer, minimum: 1, maximum: 20000000}
  shield_sizes: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/shield_size"}}

properties:
  shield:
    type: object
    additionalProperties: false
    properties:
      p_total: {$ref: "#/$defs/fraction"}
      max_sweeps: {$ref: "#/$defs/count"}
      games: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/shield_game"}}
      sweep:
        type: object
        additionalProperties: false
        properties:
          sets: {enum: [weissman, binomial]}
          seeds: {$ref: "#/$defs/shield_seeds"}
          budgets: {$ref: "#/$defs/shield_sizes"}
          delta_cov: {$ref: "#/$defs/fractions"}
      attribution:
        type: object
        additionalProperties: false
        properties:
          seed: {$ref: "#/$defs/seed"}
          delta_cov: {$ref: "#/$defs/fraction"}
          sets: {enum: [weissman, binomial]}
          leading_rows: {$ref: "#/$defs/count"}
          cases:
            type: array
            minItems: 1
            items:
              type: object
              additionalProperties: false
              required: [game, mode]
              oneOf: [{required: [budget]}, {required: [per_row]}]
              properties:
                game: {$ref: "#/$defs/shield_game"}
                mode: {$ref: "#/$defs/shield_mode"}
                budget: {$ref: "#/$defs/shield_size"}
                per_row: {$ref: "#/$defs/shield_size"}
      extensions:
        type: object
        additionalProperties: false
        properties:
          game: {$ref: "#/$defs/shield_noisy_game"}
          seed: {$ref: "#/$defs/seed"}
          delta_cov: {$ref: "#/$defs/fraction"}
          budgets: {$ref: "#/$defs/shield_sizes"}
          per_row: {$ref: "#/$defs/shield_sizes"}
          budget_sets: {$ref: "#/$defs/shield_set_list"}
          per_row_sets: {$ref: "#/$defs/shield_set_list"}
      search_sets: {$ref: "#/$defs/shield_set_list"}
      search_seeds: {$ref: "#/$defs/shield_seeds"}
      search:
        type: object
        additionalProperties: false
        properties:
          game: {$ref: "#/$defs/shield_noisy_game"}
          delta_cov: {$ref: "#/$defs/fraction"}
          longest_stream: {$ref: "#/$defs/shield_size"}
          most_per_row: {$ref: "#/$defs/shield_size"}
      rollouts:
        type: object
        additionalProperties: false
        properties:
          seed: {$ref: "#/$defs/seed"}
          delta_cov: {$ref: "#/$defs/fraction"}
          episodes: {$ref: "#/$defs/replications"}
          cases:
            type: array
            minItems: 1
            items:
              type: object
              additionalProperties: false
              required: [game, sets, mode, budget]
              properties:
                game: {$ref: "#/$defs/shield_game"}
                sets: {$ref: "#/$defs/shield_sets"}
                mode: {$ref: "#/$defs/shield_mode"}
                budget: {$ref: "#/$defs/shield_size"}
