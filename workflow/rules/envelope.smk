use rule step as envelope with:
    input:
        shards=shards("envelope"),
    output:
        table="results/{run}envelope.csv",
        fits=shown("results/{run}envelope_fits.csv", "envelope"),
    log:
        "logs/{run}envelope.log",
    params:
        function="envelope.analysis:analyse",


use rule step as figureA4 with:
    input:
        table="results/{run}envelope.csv",
        fits="results/{run}envelope_fits.csv",
    output:
        figure("results/{run}figures/figureA4", "envelope"),
    log:
        "logs/{run}figureA4.log",
    params:
        function="envelope.figure:envelope",
        settings=settings(names=arm_names("envelope")),
