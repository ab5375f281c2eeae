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
        properties: {beta: {type: number, minimum: 0.1, maximum: 0.7}, replications: {$ref: "#/$defs/replications"}}
      enumeration:
        type: object
        additionalProperties: false
        properties: {most_draws: {type: integer, minimum: 1, maximum: 6}, worlds: {type: integer, minimum: 1, maximum: 1000}}
