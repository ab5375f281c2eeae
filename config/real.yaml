# Real workloads (see docs/real-workloads.md). The values under `real` are those of the paper and its authors' release.

# A local folder of outside data. Without one, downloads are kept in results/real/data.
real_data: null
# The entry of `scoring.workloads` that `snakemake scoring` runs.
workload: leg1

real:
  promise: {alpha: 0.1, beta: 0.6, delta: 0.05}
  release: https://raw.githubusercontent.com/yahiko-l/certify-or-refuse/70e4b82e7f8eeae5d4ab82bdfbbe506ebdebb7b9/data
  # `arrays` and `locks` are the SHA-256 of _eval_target_frozen.npz and locks.json in the leg's folder.
  legs:
    leg1:
      model: Llama-3-8B
      folder: leg1_llama3
      arrays: 22aa48ecc02fc00f4b39c06a101fa699d29f915c82388d5e930a9647dd7cc484
      locks: 09caf13d220a3e884e5119e31cc238b198042f4b4bee332a80ea9cf4655af498
    leg2:
      model: DeepSeek-V4-Flash
      folder: leg2_deepseek
      arrays: ba79f22e8e20eca0fe3d2d67ce4c0d8bab0a20807a26c3d5b0273d1294af62b2
      locks: 361d47453ddbebec5b72dd6ad3b9b1dcf581ef6537413922fa360b214450d91c
  frontier:
    alphas: [0.05, 0.1, 0.15, 0.2]
    curve: [
      0.03, 0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1, 0.11, 0.12, 0.13, 0.14, 0.15, 0.16, 0.17, 0.18, 0.19, 0.2, 0.21, 0.22,
      0.23, 0.24, 0.25]
    resamples: 500
    seed: 20260611
  # Scored pools of your own, by name: {mine: {source: FILE, target: FILE, evaluation: FILE}}
  pools: {}
  lock: {share: 0.2, thresholds: 64, cells: 16}
  audit: {bound: 10, resamples: 1000}
  # Table A1. `jitter` moves the cell edges, in cells, at the registered K and B.
  variants: {quantiles: [0.02, 0.98], cells: [8, 16, 32], bounds: [5, 10, 20], jitter: [0.5, -0.5]}

scoring:
  # A workload asks in the authors' words if it has `authors: true`, and otherwise in our `plain` ones. A `template` replaces both.
  prompt:
    passage_characters: 6000
    template: null
    plain: "Answer the question with the shortest span of the passage that answers it, and nothing else.\n\nPassage: {passage}\n\nQuestion: {question}\n\nAnswer:"
  # How the authors drew their questions. `qids` and `prompt_sha256` are the digests in the manifest of their leg 1.
  authors:
    seed: 20260611
    corpus_questions: {source: 86588, target: 74160, evaluation: 4212}
    source_blocks: {lock: 8000, weight: 16000, risk: 16000}
    qids:
      lock: 4029b277c80dea3b0c5bb1f52ad473e4df00d2e108035ebc530329268619ceab
      weight: 9110bb65603ba882d8d078d1eab777de7e823229412f1e85681ade511c06b93e
      risk: 9505e0b391f3fc8141d7740d48f478c73285fe64826bf7b703bbbb2dee2aefeb
      target: d0d6d0c7881dc1255db2429b572d93389d60c04e5c63a63b544c803bbe5ae33a
      evaluation: 3de53f343f18dfcb6a7ba950b8009d7b95e681108b33f2251ef59ce0fc38a9a4
    prompt_url: https://raw.githubusercontent.com/yahiko-l/certify-or-refuse/70e4b82e7f8eeae5d4ab82bdfbbe506ebdebb7b9/code/experiments/real/cache_pipeline.py
    prompt_sha256: 04310a8da18b3798b957b1c9acc9580e84b17ff8c7074dfa0212baf08c548f3b
  generation: {max_new_tokens: 64, device: auto, dtype: auto}
  batch_size: 8
  least_f1: 0.5
  # A pool's `corpus` is one of these names, or else the path of a file.
  corpora:
    train/SQuAD.jsonl.gz:
      url: https://s3.us-east-2.amazonaws.com/mrqa/release/v2/train/SQuAD.jsonl.gz
      md5: efd6a551d2697c20a694e933210489f8
    train/NewsQA.jsonl.gz:
      url: https://s3.us-east-2.amazonaws.com/mrqa/release/v2/train/NewsQA.jsonl.gz
      md5: 182f4e977b849cb1dbfb796030b91444
    dev/NewsQA.jsonl.gz:
      url: https://s3.us-east-2.amazonaws.com/mrqa/release/v2/dev/NewsQA.jsonl.gz
      md5: 5c188c92a84ddffe2ab590ac7598bde2
    xquad.en.json:
      url: https://raw.githubusercontent.com/google-deepmind/xquad/master/xquad.en.json
      sha256: e4c57d1c9143aaa1c5d265ba5987a65f4e69528d2a98f29d6e75019b10344f29
  workloads:
    leg1:
      model: meta-llama/Meta-Llama-3-8B-Instruct
      authors: true
      source: {corpus: train/SQuAD.jsonl.gz, size: 40000, shards: 10}
      target: {corpus: train/NewsQA.jsonl.gz, size: 40000, shards: 20}
      evaluation: {corpus: dev/NewsQA.jsonl.gz, shards: 2}
    # A small stand-in for a CPU: short passages shift to long ones.
    xquad:
      model: google/flan-t5-small
      source: {corpus: xquad.en.json, characters: [0, 700]}
      target: {corpus: xquad.en.json, characters: [700, 6000], part: [0, 0.5]}
      evaluation: {corpus: xquad.en.json, characters: [700, 6000], part: [0.5, 1]}

# Our own study, not the paper's: certificates on real shifts where every target label is known.
flights:
  promise: {alpha: 0.1, beta: 0.6, delta: 0.05}
  # The paper's promise is out of reach on NewsQA, so its controls make one that both models can keep.
  newsqa_promise: {alpha: 0.3, beta: 0.4, delta: 0.05}
  late_minutes: 15
  design: {runs: 2000, n: 10000, m: 25000, labels: [500, 2000], check_labels: 500, thresholds: 64, cells: 16, bound: 10, tilt: 3}
  # Months and scheduled hours are inclusive ranges.
  shifts:
    EWR_to_JFK: {column: origin, source: EWR, target: JFK}
    JFK_to_EWR: {column: origin, source: JFK, target: EWR}
    LGA_to_EWR: {column: origin, source: LGA, target: EWR}
    EWR_to_LGA: {column: origin, source: EWR, target: LGA}
    autumn_to_summer: {column: month, source: [9, 10], target: [6, 7]}
    spring_to_summer: {column: month, source: [3, 5], target: [6, 7]}
    summer_to_autumn: {column: month, source: [6, 7], target: [9, 10]}
    autumn_to_December: {column: month, source: [9, 10], target: [12, 12]}
    morning_to_evening: {column: hour, source: [0, 11], target: [15, 23]}
