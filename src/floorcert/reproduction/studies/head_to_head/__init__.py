"""B′ beside the SCoRE-inspired arm."""
