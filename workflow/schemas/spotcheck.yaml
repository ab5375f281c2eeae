# The blocks of config/spotcheck.yaml.
$defs:
  spot_promise:
    type: object
    additionalProperties: false
    properties: {alpha: {$ref: "#/$defs/fraction"}, beta: {$ref: "#/$defs/fraction"}, delta: {$ref: "#/$defs/fraction"}}
  judge: {type: array, minItems: 2, maxItems: 2, items: {$ref: "#/$defs/rate"}}
  months: {type: array, minItems: 2, maxItems: 2, items: {type: integer, minimum: 1, maximum: 12}}
properties:
  spotcheck:
    type: object
    additionalProperties: false
    properties:
      boundary:
        type: object
        additionalProperties: false
        properties:
          promise: {$ref: "#/$defs/spot_promise"}
          rows: {$ref: "#/$defs/size"}
          replications: {$ref: "#/$defs/replications"}
          worlds:
            type: object
            additionalProperties:
              type: object
              additionalProperties: false
              required: [strata]
              properties:
                strata: {type: array, minItems: 1, items: {type: array, minItems: 2, maxItems: 3, items: {$ref: "#/$defs/rate"}}}
                budget: {$ref: "#/$defs/count"}
                budgets: {$ref: "#/$defs/counts"}
                first_look: {$ref: "#/$defs/count"}
                graded: {type: boolean}
                judge: {$ref: "#/$defs/judge"}
                skipped: {$ref: "#/$defs/rate"}
      labels:
        type: object
        additionalProperties: false
        properties:
          promise: {$ref: "#/$defs/spot_promise"}
          rows: {$ref: "#/$defs/size"}
          replications: {$ref: "#/$defs/replications"}
          curves:
            type: object
            additionalProperties:
              type: object
              additionalProperties: false
              required: [rate, beta]
              properties: {rate: {type: array, minItems: 1, items: {type: number}}, beta: {$ref: "#/$defs/fraction"}}
          judges: {type: object, additionalProperties: {$ref: "#/$defs/judge"}}
      shifts:
        type: object
        additionalProperties: false
        properties: {budget: {$ref: "#/$defs/count"}, replications: {$ref: "#/$defs/replications"}}
      cascades:
        type: object
        additionalProperties: false
        properties:
          release: {type: string}
          delta: {$ref: "#/$defs/fraction"}
          budgets: {$ref: "#/$defs/counts"}
          replications:
            type: object
            additionalProperties: false
            properties: {ours: {$ref: "#/$defs/replications"}, bargain: {$ref: "#/$defs/replications"}}
          sets:
            type: object
            additionalProperties:
              type: object
              additionalProperties: false
              required: [alpha, beta, sha256]
              properties: {alpha: {$ref: "#/$defs/fraction"}, beta: {$ref: "#/$defs/fraction"}, sha256: {type: [string, "null"]}}
  watching:
    type: object
    additionalProperties: false
    properties:
      simulated:
        type: object
        additionalProperties: false
        properties:
          promise: {$ref: "#/$defs/spot_promise"}
          replications: {$ref: "#/$defs/replications"}
          cases:
            type: object
            additionalProperties:
              type: object
              additionalProperties: false
              required: [rows, stretches]
              properties:
                rows: {$ref: "#/$defs/count"}
                stretches:
                  type: array
                  minItems: 1
                  items:
                    type: array
                    minItems: 3
                    maxItems: 3
                    prefixItems: [{$ref: "#/$defs/count"}, {$ref: "#/$defs/rate"}, {$ref: "#/$defs/rate"}]
      weekly:
        type: object
        additionalProperties: false
        properties:
          certified: {$ref: "#/$defs/months"}
          watched: {$ref: "#/$defs/months"}
          labels: {$ref: "#/$defs/count"}
          replications: {$ref: "#/$defs/replications"}
