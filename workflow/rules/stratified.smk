use rule step as stratified_cells with:
    input:
        code=code("reproduction.shared.cells"),
        shards=shards("stratified_grid"),
    output:
        "results/stratified/cells.csv",
    log:
        "logs/stratified/cells.log",
    params:
        function="aggregate",


use rule step as stratified_audit with:
    input:
        code=code("reproduction.studies.stratified.analysis"),
        grid="results/stratified/cells.csv",
    output:
        shown("results/stratified/stratified_audit.csv", "stratified"),
    log:
        "logs/stratified/audit.log",
    params:
        function="grid_audit",
        settings=settings("audit"),


use rule step as stratified_labels with:
    input:
        code=code("reproduction.studies.stratified.analysis"),
        shards=shards("stratified_labels"),
    output:
        onsets=shown("results/stratified/stratified_onsets.csv", "stratified"),
        surplus=shown("results/stratified/stratified_surplus.csv", "stratified"),
    log:
        "logs/stratified/labels.log",
    params:
        function="labels",


use rule step as stratified_breakage with:
    input:
        code=code("reproduction.studies.stratified.analysis"),
        shards=shards("stratified_breakage"),
    output:
        shown("results/stratified/stratified_breakage.csv", "stratified"),
    log:
        "logs/stratified/breakage.log",
    params:
        function="breakage",


use rule step as stratified_boundary with:
    input:
        code=code("reproduction.studies.stratified.boundary"),
    output:
        shown("results/stratified/stratified_boundary.csv", "stratified"),
    log:
        "logs/stratified/boundary.log",
    resources:
        mem_mb=memory(250),
        runtime=minutes(5),
    params:
        function="table",
        settings=settings("run", "promise", **config["stratified"]["boundary"]),


use rule step as stratified_enumeration with:
    input:
        code=code("reproduction.studies.stratified.enumeration"),
    output:
        shown("results/stratified/stratified_enumeration.csv", "stratified"),
    log:
        "logs/stratified/enumeration.log",
    params:
        function="table",
        settings=settings("run", **config["stratified"]["enumeration"]),


use rule step as stratified_figure with:
    input:
        code=code("reproduction.studies.stratified.figure"),
        grid="results/stratified/cells.csv",
        onsets="results/stratified/stratified_onsets.csv",
        surplus="results/stratified/stratified_surplus.csv",
        breakage="results/stratified/stratified_breakage.csv",
    output:
        figure("results/stratified/stratified_figure", "stratified"),
    log:
        "logs/stratified/figure.log",
    params:
        function="draw",
        settings=settings("promise"),


rule stratified:
    input:
        "results/stratified/stratified_figure.png",
        expand(
            "results/stratified/stratified_{table}.csv",
            table=["onsets", "audit", "surplus", "breakage", "boundary", "enumeration"],
        ),
