"""The paper's audit on question answering."""
