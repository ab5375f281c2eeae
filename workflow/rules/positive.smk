use rule step as positive with:
    input:
        shards=shards("positive"),
    output:
        table="results/{run}positive.csv",
        summary=shown("results/{run}positive_summary.csv", "positive"),
    log:
        "logs/{run}positive.log",
    params:
        function="positive.analysis:analyse",
