"""The paper's claims under other seeds."""
