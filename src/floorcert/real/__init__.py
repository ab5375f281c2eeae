"""Real workloads: the paper's question-answering audit, the scoring that feeds it, and shifts whose truth is known."""
