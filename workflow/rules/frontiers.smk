use rule step as frontiers with:
    input:
        code=code("reproduction.studies.frontiers.analysis"),
    output:
        curve="results/frontier_curve.csv",
        summary="results/frontier_summary.csv",
    log:
        "logs/frontiers.log",
    params:
        function="analyse",
        settings=settings("promise", "frontiers", spec=spec_of("frontiers")),


use rule step as figure2 with:
    input:
        code=code("reproduction.studies.frontiers.figure"),
        curve="results/frontier_curve.csv",
        summary="results/frontier_summary.csv",
    output:
        figure("results/figures/figure2", "frontiers"),
    log:
        "logs/figure2.log",
    params:
        function="draw",


use rule step as figure3 with:
    input:
        code=code("reproduction.studies.frontiers.models_figure"),
        bite="results/{run}bite.csv",
        bite_fits="results/{run}bite_fits.csv",
        envelope="results/{run}envelope.csv",
        envelope_fits="results/{run}envelope_fits.csv",
    output:
        figure("results/{run}figures/figure3", "frontiers"),
    log:
        "logs/{run}figure3.log",
    params:
        function="models",
