"""The paper's theory, as checks that run."""
