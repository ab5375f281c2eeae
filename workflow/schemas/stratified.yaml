# The blocks of config/stratified.yaml.
properties:
  stratified_grid:
    type: object
    additionalProperties: false
    properties:
      like: {const: grid}
      sampler: {$ref: "#/$defs/sampler"}
      arms: {$ref: "#/$defs/names"}
      sizes: {$ref: "#/$defs/sizes"}
      replications: {$ref: "#/$defs/replications"}
      shards: {$ref: "#/$defs/shards"}
  stratified_labels:
    type: object
    additionalProperties: false
    properties:
      like: {const: envelope}
      design: {const: stratified.design}
      sampler: {$ref: "#/$defs/sampler"}
      arms: {$ref: "#/$defs/names"}
      sizes: {$ref: "#/$defs/sizes"}
      partitions: {$ref: "#/$defs/counts"}
      ratios: {$ref: "#/$defs/counts"}
      surplus:
        type: object
        additionalProperties: false
        required: [m, n]
        properties: {m: {$ref: "#/$defs/size"}, n: {$ref: "#/$defs/sizes"}}
      replications: {$ref: "#/$defs/replications"}
      shards: {$ref: "#/$defs/shards"}
  stratified_breakage:
    type: object
    additionalProperties: false
    properties:
      like: {const: breakage}
      sampler: {$ref: "#/$defs/sampler"}
      arms: {$ref: "#/$defs/names"}
      size: {$ref: "#/$defs/size"}
      growth:
        type: object
        additionalProperties: false
        required: [strength, sizes]
        properties: {strength: {type: number}, sizes: {$ref: "#/$defs/sizes"}}
      replications: {$ref: "#/$defs/replications"}
      shards: {$ref: "#/$defs/shards"}
  stratified:
    type: object
    additionalProperties: false
    properties:
      boundary:
        type: object
        additionalProperties: false
        properties:
          alpha: {$ref: "#/$defs/fraction"}
          beta: {$ref: "#/$defs/fraction"}
          replications: {$ref: "#/$defs/replications"}
          worlds:
            type: object
            additionalProperties:
              type: object
              additionalProperties: false
              required: [strata]
              properties:
                strata: {type: array, minItems: 1, items: {type: array, minItems: 5, maxItems: 6, items: {type: number}}}
                n: {$ref: "#/$defs/size"}
                m: {$ref: "#/$defs/size"}
                graded: {$ref: "#/$defs/rate"}
                drift: {$ref: "#/$defs/rate"}
                ordered: {type: boolean}
                thresholds:
                  type: object
                  additionalProperties: false
                  required: [low, high, count]
                  properties: {low: {type: number}, high: {type: number}, count: {$ref: "#/$defs/count"}}
      enumeration:
        type: object
        additionalProperties: false
        properties: {most_draws: {type: integer, minimum: 1, maximum: 6}, worlds: {type: integer, minimum: 1, maximum: 1000}}
