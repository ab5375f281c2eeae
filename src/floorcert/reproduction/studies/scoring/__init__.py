"""From questions to scored pools, with a language model."""
