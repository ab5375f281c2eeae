"""The claim map: stated numbers, the result cells that hold them, and verdicts. Lookups load the standard library only."""
