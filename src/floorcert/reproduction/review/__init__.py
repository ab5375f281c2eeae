"""What a reviewer does with a folder of results: verify it, compare it with another, and archive it."""
