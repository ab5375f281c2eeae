use rule step as lattice with:
    input:
        code=code("analyses.lattice"),
        shards=shards("lattice"),
    output:
        table=shown("results/{run}lattice.csv", "Envelope of B′"),
        fits="results/{run}lattice_fits.csv",
    log:
        "logs/{run}lattice.log",
    params:
        function="analyse",
