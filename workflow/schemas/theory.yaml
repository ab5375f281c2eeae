# The blocks of config/theory.yaml.
properties:
  theory:
    type: object
    additionalProperties: false
    properties:
      sweep:
        type: object
        additionalProperties: false
        properties:
          shares: {type: array, minItems: 1, maxItems: 8, items: {type: number, minimum: 0.1, maximum: 1}}
          alpha_places: {type: array, minItems: 1, maxItems: 20, items: {$ref: "#/$defs/rate"}}
          pairs: {type: array, minItems: 1, items: {type: integer, minimum: 7, maximum: 10000}}
          sign_draws: {type: integer, minimum: 1, maximum: 1000}
          most_rows: {type: integer, minimum: 1, maximum: 60}
      readout_replications: {type: integer, minimum: 1, maximum: 10000}
      coarse_partition:
        type: object
        additionalProperties: false
        properties:
          arms: {$ref: "#/$defs/names"}
          amplitude: {type: number, exclusiveMinimum: 0, maximum: 0.25}
          pairs: {type: integer, minimum: 7, maximum: 10000}
          sizes: {$ref: "#/$defs/sizes"}
          replications: {$ref: "#/$defs/replications"}
      separation:
        type: object
        additionalProperties: false
        properties:
          arms: {$ref: "#/$defs/names"}
          sizes: {$ref: "#/$defs/sizes"}
          replications: {$ref: "#/$defs/replications"}
  printed:
    type: object
    additionalProperties: false
    properties:
      like: {const: grid}
      arms:
        $ref: "#/$defs/names"
        allOf:
          - contains: {const: oracle_a}
          - contains: {const: oracle_printed}
          - contains: {const: bprime}
          - contains: {const: bprime_printed}
      sampler: {const: pooled}
      replications: {$ref: "#/$defs/replications"}
      shards: {$ref: "#/$defs/shards"}
  printed_onsets:
    type: object
    additionalProperties: false
    properties:
      like: {const: printed}
      design: {const: theory.onsets_design}
      sizes: {$ref: "#/$defs/sizes"}
      replications: {$ref: "#/$defs/replications"}
      shards: {$ref: "#/$defs/shards"}
  window:
    type: object
    additionalProperties: false
    properties:
      design: {const: theory.window_design}
      arms: {$ref: "#/$defs/names"}
      sampler: {$ref: "#/$defs/sampler"}
      beta: {$ref: "#/$defs/fraction"}
      kappa: {$ref: "#/$defs/fraction"}
      slacks: {type: array, minItems: 1, uniqueItems: true, items: {type: number, minimum: 0.0001, maximum: 0.075}}
      ample:
        type: object
        additionalProperties: false
        properties: {n: {$ref: "#/$defs/size"}, m: {$ref: "#/$defs/size"}}
      inside_rungs: {type: integer, minimum: 2, maximum: 100}
      sizes: {$ref: "#/$defs/sizes"}
      replications: {$ref: "#/$defs/replications"}
      shards: {$ref: "#/$defs/shards"}
