# Real workloads (see docs/real-workloads.md). The values under `real` are those of the paper and its authors' release.

# A local folder of outside data. Without one, downloads are kept in results/real/data.
real_data: null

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
