"""From the rows that shards return to the tables in `results/`. Nothing here draws from a world."""
