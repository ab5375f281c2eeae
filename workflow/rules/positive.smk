use rule step as positive with:
    input:
        code=code("reproduction.studies.positive.analysis"),
        shards=shards("positive"),
    output:
        table="results/{run}positive.csv",
        summary=shown("results/{run}positive_summary.csv", "positive"),
    log:
        "logs/{run}positive.log",
    params:
        function="analyse",
