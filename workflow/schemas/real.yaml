$defs:
  sha256: {type: string, pattern: "^[0-9a-f]{64}$"}
  url: {type: string, pattern: "^https?://"}
  path: {type: string, minLength: 1}
  real_promise:
    type: object
    additionalProperties: false
    required: [alpha, beta, delta]
    properties: {alpha: {$ref: "#/$defs/fraction"}, beta: {$ref: "#/$defs/fraction"}, delta: {$ref: "#/$defs/fraction"}}
  question_pool:
    type: object
    additionalProperties: false
    required: [corpus]
    properties:
      corpus: {$ref: "#/$defs/path"}
      size: {type: [integer, "null"], minimum: 1}
      characters: {$ref: "#/$defs/interval"}
      part: {type: array, minItems: 2, maxItems: 2, items: {$ref: "#/$defs/rate"}}
      shards: {type: integer, minimum: 1, maximum: 1000}
  wording: {type: [string, "null"], allOf: [{pattern: "\\{passage\\}"}, {pattern: "\\{question\\}"}]}
  divisions: {type: integer, minimum: 1, maximum: 1000}

properties:
  real_data: {type: [string, "null"], minLength: 1}
  workload: {$ref: "#/$defs/label"}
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
          resamples: {type: integer, minimum: 1, maximum: 100000}
          seed: {$ref: "#/$defs/seed"}
      pools:
        type: object
        propertyNames: {$ref: "#/$defs/label"}
        additionalProperties:
          type: object
          additionalProperties: false
          required: [source, target, evaluation]
          properties: {source: {$ref: "#/$defs/path"}, target: {$ref: "#/$defs/path"}, evaluation: {$ref: "#/$defs/path"}}
      lock:
        type: object
        additionalProperties: false
        properties: {share: {$ref: "#/$defs/fraction"}, thresholds: {$ref: "#/$defs/divisions"}, cells: {$ref: "#/$defs/divisions"}}
      audit:
        type: object
        additionalProperties: false
        properties: {bound: {$ref: "#/$defs/bound"}, resamples: {type: integer, minimum: 1, maximum: 100000}}
      variants:
        type: object
        additionalProperties: false
        properties:
          quantiles: {type: array, minItems: 2, maxItems: 2, items: {$ref: "#/$defs/rate"}}
          cells: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/divisions"}}
          bounds: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/bound"}}
          jitter: {type: array, uniqueItems: true, items: {type: number, minimum: -1, maximum: 1, not: {const: 0}}}
  scoring:
    type: object
    additionalProperties: false
    properties:
      prompt:
        type: object
        additionalProperties: false
        properties:
          passage_characters: {$ref: "#/$defs/count"}
          template: {$ref: "#/$defs/wording"}
          plain: {$ref: "#/$defs/wording", type: string}
      authors:
        type: object
        additionalProperties: false
        properties:
          seed: {$ref: "#/$defs/seed"}
          corpus_questions: {type: object, propertyNames: {enum: [source, target, evaluation]}, additionalProperties: {$ref: "#/$defs/count"}}
          source_blocks: {type: object, propertyNames: {enum: [lock, weight, risk]}, additionalProperties: {$ref: "#/$defs/count"}}
          qids: {type: object, propertyNames: {enum: [lock, weight, risk, target, evaluation]}, additionalProperties: {$ref: "#/$defs/sha256"}}
          prompt_url: {$ref: "#/$defs/url"}
          prompt_sha256: {$ref: "#/$defs/sha256"}
      generation:
        type: object
        additionalProperties: false
        properties:
          max_new_tokens: {$ref: "#/$defs/count"}
          device: {type: string}
          dtype: {enum: [auto, float32, bfloat16, float16]}
      batch_size: {$ref: "#/$defs/count"}
      least_f1: {$ref: "#/$defs/rate"}
      corpora:
        type: object
        propertyNames: {pattern: "^\\w[\\w.-]*(/\\w[\\w.-]*)*$"}
        additionalProperties:
          type: object
          additionalProperties: false
          required: [url]
          properties: {url: {$ref: "#/$defs/url"}, sha256: {$ref: "#/$defs/sha256"}, md5: {type: string, pattern: "^[0-9a-f]{32}$"}}
      workloads:
        type: object
        propertyNames: {$ref: "#/$defs/label"}
        additionalProperties:
          type: object
          additionalProperties: false
          required: [model, source, target, evaluation]
          properties:
            model: {$ref: "#/$defs/path"}
            authors: {type: boolean}
            revision: {type: string}
            source: {$ref: "#/$defs/question_pool"}
            target: {$ref: "#/$defs/question_pool"}
            evaluation: {$ref: "#/$defs/question_pool"}
  flights:
    type: object
    additionalProperties: false
    properties:
      promise: {$ref: "#/$defs/real_promise"}
      newsqa_promise: {$ref: "#/$defs/real_promise"}
      late_minutes: {type: number}
      design:
        type: object
        additionalProperties: false
        properties:
          runs: {type: integer, minimum: 1, maximum: 100000}
          n: {$ref: "#/$defs/size"}
          m: {$ref: "#/$defs/size"}
          labels: {$ref: "#/$defs/counts"}
          check_labels: {$ref: "#/$defs/count"}
          thresholds: {$ref: "#/$defs/divisions"}
          cells: {$ref: "#/$defs/divisions"}
          bound: {$ref: "#/$defs/bound"}
          tilt: {$ref: "#/$defs/positive"}
      shifts:
        type: object
        propertyNames: {$ref: "#/$defs/label", not: {pattern: "^control"}}
        additionalProperties:
          type: object
          additionalProperties: false
          required: [column, source, target]
          properties: {column: {enum: [origin, month, hour]}, source: {}, target: {}}
          if: {properties: {column: {const: origin}}}
          then: {properties: {source: {enum: [EWR, JFK, LGA]}, target: {enum: [EWR, JFK, LGA]}}}
          else: {properties: {source: {$ref: "#/$defs/interval"}, target: {$ref: "#/$defs/interval"}}}
