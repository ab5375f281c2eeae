"""What the Snakemake rules need from Python. It does not import Snakemake."""
