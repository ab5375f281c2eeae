# Definitions and blocks that all studies share. Every file in this folder adds its `properties` and `$defs` to one schema.
$defs:
  count: {type: integer, minimum: 1}
  counts: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/count"}}
  seed: {type: integer, minimum: 0, maximum: 18446744073709551615}
  fraction: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
  fractions: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/fraction"}}
  rate: {type: number, minimum: 0, maximum: 1}
  rates: {type: array, minItems: 2, maxItems: 100000, items: {$ref: "#/$defs/rate"}}
  label: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_-]*$"}
  positive: {type: number, exclusiveMinimum: 0}
  bound: {type: number, minimum: 1}
  interval: {type: array, minItems: 2, maxItems: 2, items: {type: number}}
  names: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
  name: {type: array, minItems: 1, maxItems: 1, items: {type: string}}
  replications: {type: integer, minimum: 1, maximum: 1000000}
  size: {type: integer, minimum: 4, maximum: 1000000000000}
  bins: {type: integer, minimum: 2, maximum: 100000}
  sizes:
    type: [array, object]
    minItems: 1
    uniqueItems: true
    items: {$ref: "#/$defs/size"}
    additionalProperties: false
    required: [low, high, rungs]
    properties: {low: {$ref: "#/$defs/size"}, high: {$ref: "#/$defs/size"}, rungs: {type: integer, minimum: 1, maximum: 1000}}
  sampler: {enum: [replay, pooled]}
  shards:
    type: object
    additionalProperties: false
    properties: {replay: {$ref: "#/$defs/count"}, pooled: {$ref: "#/$defs/count"}}
  escalation:
    type: object
    additionalProperties: false
    required: [arm, band, times]
    properties: {arm: {type: string}, band: {$ref: "#/$defs/interval"}, times: {type: integer, minimum: 0, maximum: 10}}
  # A family that is a user's file takes whatever parameters its function has.
  any_world:
    if: {type: object, required: [family], properties: {family: {type: string, pattern: "\\.py$"}}}
    else: {$ref: "#/$defs/world"}
  world:
    type: object
    required: [family]
    additionalProperties: false
    properties:
      family: {enum: [continuum, irregular, kcell, breakage, table]}
      bins: {$ref: "#/$defs/bins"}
      cells: {type: [integer, array], minimum: 1, maximum: 1000, maxItems: 100000, items: {type: integer}}
      p: {$ref: "#/$defs/rates"}
      q: {$ref: "#/$defs/rates"}
      eta: {$ref: "#/$defs/rates"}
      bound: {$ref: "#/$defs/bound"}
      step: {$ref: "#/$defs/rate"}
      safe: {$ref: "#/$defs/rate"}
      unsafe: {$ref: "#/$defs/rate"}
      tilt: {type: number}
      base: {$ref: "#/$defs/rate"}
      curve: {type: number}
      weights: {type: array, minItems: 1, items: {$ref: "#/$defs/positive"}}
      strength: {type: number}

properties:
  master_seed: {$ref: "#/$defs/seed"}
  paper_seed: {$ref: "#/$defs/seed"}
  shortcuts: {type: boolean}
  promise:
    type: object
    additionalProperties: false
    properties: {alpha: {$ref: "#/$defs/fraction"}, delta: {$ref: "#/$defs/fraction"}, lattice_size: {$ref: "#/$defs/bins"}}
  audit:
    type: object
    additionalProperties: false
    properties:
      tolerance: {$ref: "#/$defs/fraction"}
      powered_outputs: {$ref: "#/$defs/count"}
      holm_level: {$ref: "#/$defs/fraction"}
  worlds: {type: object, propertyNames: {$ref: "#/$defs/label"}, additionalProperties: {$ref: "#/$defs/any_world"}}
