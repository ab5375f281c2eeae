use rule step as positive with:
    input:
        code=code("analyses.positive"),
        shards=shards("positive"),
    output:
        table="results/{run}positive.csv",
        summary=shown("results/{run}positive_summary.csv", "Envelope of B′"),
    log:
        "logs/{run}positive.log",
    params:
        function="analyse",
