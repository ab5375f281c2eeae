use rule step as grid with:
    input:
        code=code("analyses.cells"),
        shards=shards("grid"),
        escalated="results/{run}work/grid/escalated.json.gz",
    output:
        "results/{run}grid.csv",
    log:
        "logs/{run}grid.log",
    params:
        function="aggregate",


use rule step as table4 with:
    input:
        code=code("analyses.audit"),
        grid="results/{run}grid.csv",
    output:
        shown("results/{run}table4.csv", "Validity audit"),
    log:
        "logs/{run}table4.log",
    params:
        function="table",
        settings=settings("audit"),
