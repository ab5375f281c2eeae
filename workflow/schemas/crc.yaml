# The blocks of config/crc.yaml.
properties:
  crc:
    type: object
    additionalProperties: false
    properties:
      alpha: {$ref: "#/$defs/fraction"}
      held_out:
        type: object
        additionalProperties: false
        properties:
          rows: {type: integer, minimum: 2, maximum: 6}
          columns: {type: integer, minimum: 2, maximum: 4}
          bound: {type: integer, minimum: 1, maximum: 2}
      conditional:
        type: object
        additionalProperties: false
        properties:
          training_sets: {type: integer, minimum: 1, maximum: 1000}
          training_rows: {type: integer, minimum: 1, maximum: 10000}
          features: {type: integer, minimum: 1, maximum: 1000}
          labels: {type: integer, minimum: 1, maximum: 20}
          population: {type: integer, minimum: 2, maximum: 10000}
          thresholds: {type: integer, minimum: 2, maximum: 1000}
          calibration_rows: {type: integer, minimum: 1, maximum: 1000}
          replications: {type: integer, minimum: 2, maximum: 10000}
      gap:
        type: object
        additionalProperties: false
        properties:
          sizes: {$ref: "#/$defs/sizes"}
          thresholds: {type: integer, minimum: 2, maximum: 10000001}
  crc_audit:
    type: object
    additionalProperties: false
    properties:
      design: {const: crc.design}
      worlds: {$ref: "#/$defs/names"}
      arms: {const: [crc]}
      sampler: {$ref: "#/$defs/sampler"}
      slack: {$ref: "#/$defs/fraction"}
      sizes: {$ref: "#/$defs/sizes"}
      replications: {$ref: "#/$defs/replications"}
      shards: {$ref: "#/$defs/shards"}
