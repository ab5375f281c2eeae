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


use rule step as grid_summary with:
    input:
        code=code("analyses.audit"),
        grid="results/{run}grid.csv",
        table="results/{run}table4.csv",
    output:
        shown("results/{run}grid_summary.csv", "Validity audit"),
    log:
        "logs/{run}grid_summary.log",
    params:
        function="summary",


use rule step as table4_typeset with:
    input:
        code=code("analyses.table4"),
        audit="results/{run}table4.csv",
        budget="results/{run}budget.csv",
        summary="results/{run}budget_summary.csv",
        pairs="results/{run}pairs_correlations.csv",
    output:
        markdown="results/{run}table4.md",
        latex="results/{run}table4.tex",
    log:
        "logs/{run}table4_typeset.log",
    params:
        function="typeset",


use rule step as figure1 with:
    input:
        code=code("figures.audit"),
        grid="results/{run}grid.csv",
        table="results/{run}table4.csv",
    output:
        figure("results/{run}figures/figure1", "Validity audit"),
    log:
        "logs/{run}figure1.log",
    params:
        function="region_and_audit",
