$defs:
  grid:
    type: object
    additionalProperties: false
    properties:
      like: {const: grid}
      design: {type: string}
      sampler: {$ref: "#/$defs/sampler"}
      worlds: {$ref: "#/$defs/names"}
      arms: {$ref: "#/$defs/names"}
      slack: {$ref: "#/$defs/fraction"}
      sizes: {$ref: "#/$defs/sizes"}
      corner:
        type: object
        additionalProperties: false
        properties: {least: {$ref: "#/$defs/size"}, span: {$ref: "#/$defs/bound"}, rungs: {type: integer, minimum: 0}}
      replications: {$ref: "#/$defs/replications"}
      escalation: {$ref: "#/$defs/escalation"}
      shards: {$ref: "#/$defs/shards"}

properties:
  grid: {$ref: "#/$defs/grid"}
