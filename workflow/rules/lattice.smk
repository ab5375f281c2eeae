use rule step as lattice with:
    input:
        shards=shards("lattice"),
    output:
        table=shown("results/{run}lattice.csv", "lattice"),
        fits="results/{run}lattice_fits.csv",
    log:
        "logs/{run}lattice.log",
    params:
        function="lattice.analysis:analyse",
