"""The paper's reproduction: what the Snakemake rules call."""
