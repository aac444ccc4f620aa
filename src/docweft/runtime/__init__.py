"""Where and how the product runs: cache and state folders, downloads, checkpoints, devices, JIT, progress."""
