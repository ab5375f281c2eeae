# The blocks of config/config.yaml, and a user's own audits and studies.
$defs:
  resamples: {type: integer, minimum: 1, maximum: 100000}
  bounds: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/bound"}}
  dense_surface:
    type: object
    additionalProperties: false
    required: [points, replications]
    properties:
      points: {type: integer, minimum: 2, maximum: 100}
      replications: {$ref: "#/$defs/replications"}
  grid:
    type: object
    additionalProperties: false
    properties:
      stream: {type: string}
      worlds: {$ref: "#/$defs/names"}
      arms: {$ref: "#/$defs/names"}
      slack: {$ref: "#/$defs/fraction"}
      sizes: {$ref: "#/$defs/sizes"}
      corner:
        type: object
        additionalProperties: false
        properties:
          least: {$ref: "#/$defs/size"}
          span: {$ref: "#/$defs/bound"}
          rungs: {type: integer, minimum: 0, maximum: 1000}
      replications: {$ref: "#/$defs/replications"}
      escalation: {$ref: "#/$defs/escalation"}
      shards: {$ref: "#/$defs/shards"}
  own_audit:
    type: object
    additionalProperties: false
    properties:
      worlds: {$ref: "#/$defs/names"}
      arms: {$ref: "#/$defs/names"}
      slack: {$ref: "#/$defs/fraction"}
      beta: {$ref: "#/$defs/fraction"}
      n: {$ref: "#/$defs/sizes"}
      m: {$ref: "#/$defs/sizes"}
      replications: {$ref: "#/$defs/replications"}
      sampler: {$ref: "#/$defs/sampler"}
      shards: {$ref: "#/$defs/shards"}
    required: [worlds, arms, n, m, replications]
    oneOf: [{required: [slack]}, {required: [beta]}]
  own_study:
    type: object
    properties:
      design: {type: string, pattern: "\\.py$"}
      worlds: {$ref: "#/$defs/names"}
      arms: {$ref: "#/$defs/names"}
      replications: {$ref: "#/$defs/replications"}
      sampler: {$ref: "#/$defs/sampler"}
      shards: {$ref: "#/$defs/shards"}
    required: [design, arms, replications]

properties:
  studies: {type: object, propertyNames: {$ref: "#/$defs/label"}, additionalProperties: {$ref: "#/$defs/own_study"}}
  audits: {type: object, propertyNames: {$ref: "#/$defs/label"}, additionalProperties: {$ref: "#/$defs/own_audit"}}
  grid: {$ref: "#/$defs/grid"}
  deep:
    type: object
    additionalProperties: false
    properties:
      like: {const: grid}
      design: {const: deep.design}
      after: {const: grid}
      arms: {$ref: "#/$defs/names"}
      whole_level: {$ref: "#/$defs/count"}
      start: {type: integer, minimum: 0, maximum: 1000000000}
      replications: {$ref: "#/$defs/replications"}
      shards: {$ref: "#/$defs/shards"}
  head_to_head:
    type: object
    additionalProperties: false
    properties:
      like: {const: grid}
      arms: {$ref: "#/$defs/names"}
      replications: {$ref: "#/$defs/replications"}
      shards: {$ref: "#/$defs/shards"}
  contours:
    type: object
    additionalProperties: false
    properties:
      resamples: {$ref: "#/$defs/resamples"}
      inside: {$ref: "#/$defs/fraction"}
  budget:
    type: object
    additionalProperties: false
    properties:
      streams: {type: object, properties: {onset: {type: array}, k_price: {type: string}}}
      worlds: {$ref: "#/$defs/name"}
      arms: {$ref: "#/$defs/names"}
      shards: {$ref: "#/$defs/shards"}
      slack: {$ref: "#/$defs/fraction"}
      replications: {$ref: "#/$defs/replications"}
      sizes: {$ref: "#/$defs/sizes"}
      partitions: {$ref: "#/$defs/counts"}
      price_sizes: {$ref: "#/$defs/sizes"}
  bite:
    type: object
    additionalProperties: false
    properties:
      streams: {type: object, additionalProperties: {type: string}}
      worlds: {$ref: "#/$defs/names"}
      families: {$ref: "#/$defs/names"}
      arms: {$ref: "#/$defs/names"}
      slacks: {$ref: "#/$defs/fractions"}
      sizes: {$ref: "#/$defs/sizes"}
      m: {$ref: "#/$defs/size"}
      replications: {$ref: "#/$defs/replications"}
      frequency: {$ref: "#/$defs/fraction"}
      shards: {$ref: "#/$defs/shards"}
      analysis:
        type: object
        additionalProperties: false
        properties:
          band: {$ref: "#/$defs/interval"}
          resamples: {$ref: "#/$defs/resamples"}
          seed: {$ref: "#/$defs/seed"}
  envelope:
    type: object
    additionalProperties: false
    properties:
      streams: {type: object, additionalProperties: {type: string}}
      worlds: {$ref: "#/$defs/name"}
      arms: {$ref: "#/$defs/names"}
      shards: {$ref: "#/$defs/shards"}
      slack: {$ref: "#/$defs/fraction"}
      sizes: {$ref: "#/$defs/sizes"}
      replications: {$ref: "#/$defs/replications"}
      frequency: {$ref: "#/$defs/fraction"}
      partitions: {$ref: "#/$defs/counts"}
      loose_bounds: {$ref: "#/$defs/bounds"}
      tight:
        type: object
        additionalProperties: false
        properties:
          bounds: {$ref: "#/$defs/bounds"}
          heavy: {$ref: "#/$defs/fraction"}
          light: {$ref: "#/$defs/positive"}
      bite:
        type: object
        additionalProperties: false
        properties:
          slacks: {$ref: "#/$defs/fractions"}
          m: {$ref: "#/$defs/size"}
          frequency: {$ref: "#/$defs/fraction"}
  positive:
    type: object
    additionalProperties: false
    properties:
      stream: {type: string}
      worlds: {$ref: "#/$defs/name"}
      arms: {$ref: "#/$defs/names"}
      slacks: {$ref: "#/$defs/fractions"}
      sizes: {$ref: "#/$defs/sizes"}
      replications: {$ref: "#/$defs/replications"}
      shards: {$ref: "#/$defs/shards"}
  pairs:
    type: object
    additionalProperties: false
    properties:
      stream: {type: string}
      arms: {$ref: "#/$defs/names"}
      families: {type: array, minItems: 1, uniqueItems: true, items: {enum: [1, 2]}}
      ratios: {$ref: "#/$defs/bounds"}
      pairs_per_ratio: {type: integer, minimum: 1, maximum: 1000}
      match:
        type: object
        additionalProperties: false
        properties:
          ess: {$ref: "#/$defs/fraction"}
          frontier: {$ref: "#/$defs/fraction"}
          ratio: {$ref: "#/$defs/fraction"}
      slack: {$ref: "#/$defs/fraction"}
      m: {$ref: "#/$defs/size"}
      replications: {$ref: "#/$defs/replications"}
      search:
        type: object
        additionalProperties: false
        properties:
          first: {$ref: "#/$defs/size"}
          limit: {$ref: "#/$defs/size"}
          tolerance: {$ref: "#/$defs/bound"}
          frequency: {$ref: "#/$defs/fraction"}
          violations: {$ref: "#/$defs/fraction"}
      shards: {$ref: "#/$defs/shards"}
      analysis:
        type: object
        additionalProperties: false
        properties:
          resamples: {$ref: "#/$defs/resamples"}
          seed: {$ref: "#/$defs/seed"}
  thresholds:
    type: object
    additionalProperties: false
    properties:
      streams: {type: object, additionalProperties: {type: string}}
      worlds: {$ref: "#/$defs/name"}
      arms: {$ref: "#/$defs/names"}
      shards: {$ref: "#/$defs/shards"}
      slacks: {$ref: "#/$defs/fractions"}
      replications: {$ref: "#/$defs/replications"}
      frequency: {$ref: "#/$defs/fraction"}
      n_axis:
        type: object
        additionalProperties: false
        properties:
          n: {$ref: "#/$defs/sizes"}
          m: {$ref: "#/$defs/sizes"}
      m_axis:
        type: object
        additionalProperties: false
        properties:
          n: {$ref: "#/$defs/sizes"}
          m: {$ref: "#/$defs/sizes"}
      plane:
        type: object
        additionalProperties: false
        properties:
          n: {$ref: "#/$defs/sizes"}
          m: {$ref: "#/$defs/sizes"}
      analysis:
        type: object
        additionalProperties: false
        properties:
          exponent_range: {$ref: "#/$defs/interval"}
          band: {$ref: "#/$defs/interval"}
          resamples: {$ref: "#/$defs/resamples"}
  floors:
    type: object
    additionalProperties: false
    properties:
      streams: {type: object, additionalProperties: {type: string}}
      design: {const: thresholds.floors_design}
      worlds: {$ref: "#/$defs/name"}
      arms: {$ref: "#/$defs/names"}
      shards: {$ref: "#/$defs/shards"}
      relative_slacks: {$ref: "#/$defs/fractions"}
      floors: {$ref: "#/$defs/fractions"}
      frequency: {$ref: "#/$defs/fraction"}
      aim_tolerance: {$ref: "#/$defs/fraction"}
      anchors:
        type: object
        additionalProperties: false
        properties:
          sizes: {$ref: "#/$defs/sizes"}
          least_accepted: {$ref: "#/$defs/count"}
          largest_relative_slack: {$ref: "#/$defs/fraction"}
          replications: {$ref: "#/$defs/replications"}
      vanishing:
        type: object
        additionalProperties: false
        properties:
          size: {$ref: "#/$defs/size"}
          replications: {$ref: "#/$defs/replications"}
      supplement:
        type: object
        additionalProperties: false
        properties:
          floors: {$ref: "#/$defs/fractions"}
          sizes: {$ref: "#/$defs/sizes"}
          replications: {$ref: "#/$defs/replications"}
  dense:
    type: object
    additionalProperties: false
    properties:
      stream: {type: string}
      like: {const: floors}
      design: {const: surfaces.design}
      arms: {$ref: "#/$defs/names"}
      floors: {$ref: "#/$defs/fractions"}
      range: {type: array, minItems: 2, maxItems: 2, items: {$ref: "#/$defs/size"}}
      surfaces: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/dense_surface"}}
      shards: {$ref: "#/$defs/shards"}
  surfaces:
    type: object
    additionalProperties: false
    properties:
      entered_slack: {$ref: "#/$defs/fraction"}
      train_share: {$ref: "#/$defs/fraction"}
      resamples: {$ref: "#/$defs/resamples"}
      seed: {$ref: "#/$defs/seed"}
      trajectory:
        type: object
        additionalProperties: false
        properties:
          sizes: {$ref: "#/$defs/counts"}
          splits: {$ref: "#/$defs/count"}
          subset_seed: {$ref: "#/$defs/seed"}
          split_seed: {$ref: "#/$defs/seed"}
  lattice:
    type: object
    additionalProperties: false
    properties:
      stream: {type: string}
      worlds: {$ref: "#/$defs/name"}
      arms: {$ref: "#/$defs/names"}
      lattice_sizes: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/bins"}}
      slack: {$ref: "#/$defs/fraction"}
      gap_share: {$ref: "#/$defs/fraction"}
      sizes: {$ref: "#/$defs/sizes"}
      m: {$ref: "#/$defs/size"}
      replications: {$ref: "#/$defs/replications"}
      frequency: {$ref: "#/$defs/fraction"}
      shards: {$ref: "#/$defs/shards"}
  breakage:
    type: object
    additionalProperties: false
    properties:
      streams: {type: object, additionalProperties: {type: string}}
      worlds: {$ref: "#/$defs/name"}
      arms: {$ref: "#/$defs/names"}
      shards: {$ref: "#/$defs/shards"}
      beta: {$ref: "#/$defs/fraction"}
      replications: {$ref: "#/$defs/replications"}
      strengths: {type: array, minItems: 1, uniqueItems: true, items: {type: number}}
      size: {$ref: "#/$defs/size"}
      growth:
        type: object
        additionalProperties: false
        properties:
          strength: {type: number}
          sizes: {$ref: "#/$defs/sizes"}
      lock_replications: {$ref: "#/$defs/replications"}
  replication:
    type: object
    additionalProperties: false
    properties:
      seeds: {type: integer, minimum: 1, maximum: 1000}
      first_seed: {$ref: "#/$defs/seed"}
      headlines: {$ref: "#/$defs/names"}
  frontiers:
    type: object
    additionalProperties: false
    properties:
      worlds: {$ref: "#/$defs/name"}
      slack: {$ref: "#/$defs/fraction"}
      lattice_size: {$ref: "#/$defs/bins"}
