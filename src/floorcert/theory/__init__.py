"""The paper's definitions and constructions, as functions of a world."""
