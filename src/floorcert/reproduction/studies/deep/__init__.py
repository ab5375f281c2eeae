"""The deep audit of the cells where B′ certifies."""
