# The block of config/compare.yaml.
properties:
  compare:
    type: object
    additionalProperties: false
    properties:
      like: {const: grid}
      design: {const: compare.design}
      sampler: {$ref: "#/$defs/sampler"}
      reads: {const: [stratified, flights]}
      arms: {type: array, uniqueItems: true, items: {type: string}}
      own_arms: {type: array, items: {type: string}}
      shards: {$ref: "#/$defs/shards"}
      worlds: {$ref: "#/$defs/names"}
      slack: {$ref: "#/$defs/fraction"}
      sizes: {$ref: "#/$defs/sizes"}
      replications: {$ref: "#/$defs/replications"}
      row_budget: {$ref: "#/$defs/count"}
      rows:
        type: object
        additionalProperties: false
        properties:
          least_replications: {$ref: "#/$defs/replications"}
          most: {type: integer, minimum: 1000, maximum: 20000000}
      boundary:
        type: object
        additionalProperties: false
        properties:
          scales: {$ref: "#/$defs/counts"}
          bins: {type: integer, minimum: 1, maximum: 1000}
          replications: {$ref: "#/$defs/replications"}
          row_budget: {$ref: "#/$defs/count"}
      labels:
        type: object
        additionalProperties: false
        properties:
          worlds: {$ref: "#/$defs/name"}
          slack: {$ref: "#/$defs/fraction"}
          partitions: {$ref: "#/$defs/counts"}
          slacks: {$ref: "#/$defs/fractions"}
          sizes: {$ref: "#/$defs/sizes"}
          frequency: {$ref: "#/$defs/fraction"}
          replications: {$ref: "#/$defs/replications"}
          row_sizes: {$ref: "#/$defs/sizes"}
          row_replications: {$ref: "#/$defs/replications"}
      breakage:
        type: object
        additionalProperties: false
        properties:
          worlds: {$ref: "#/$defs/name"}
          beta: {$ref: "#/$defs/fraction"}
          strengths: {type: array, minItems: 1, uniqueItems: true, items: {type: number}}
          sizes: {$ref: "#/$defs/sizes"}
          replications: {$ref: "#/$defs/replications"}
          row_budget: {$ref: "#/$defs/count"}
      real_shifts:
        type: object
        additionalProperties: false
        properties:
          replications: {$ref: "#/$defs/replications"}
          row_budget: {$ref: "#/$defs/count"}
