"""The certificate on a user's rows, from no labels to watching it in service. Its tests on counts are in `floorcert.counts`."""
