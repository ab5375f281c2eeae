$defs:
  sha256: {type: string, pattern: "^[0-9a-f]{64}$"}
  url: {type: string, pattern: "^https?://"}
  path: {type: string, minLength: 1}
  real_promise:
    type: object
    additionalProperties: false
    required: [alpha, beta, delta]
    properties: {alpha: {$ref: "#/$defs/fraction"}, beta: {$ref: "#/$defs/fraction"}, delta: {$ref: "#/$defs/fraction"}}

properties:
  real_data: {type: [string, "null"], minLength: 1}
  real:
    type: object
    additionalProperties: false
    properties:
      promise: {$ref: "#/$defs/real_promise"}
      release: {$ref: "#/$defs/url"}
      legs:
        type: object
        propertyNames: {$ref: "#/$defs/label"}
        additionalProperties:
          type: object
          additionalProperties: false
          required: [model, folder, arrays, locks]
          properties:
            model: {type: string}
            folder: {$ref: "#/$defs/label"}
            arrays: {$ref: "#/$defs/sha256"}
            locks: {$ref: "#/$defs/sha256"}
      frontier:
        type: object
        additionalProperties: false
        properties:
          alphas: {$ref: "#/$defs/fractions"}
          curve: {$ref: "#/$defs/fractions"}
          resamples: {type: integer, minimum: 1, maximum: 2000}
          seed: {$ref: "#/$defs/seed"}
