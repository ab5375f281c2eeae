use rule step as frontiers with:
    output:
        curve="results/frontier_curve.csv",
        summary="results/frontier_summary.csv",
    log:
        "logs/frontiers.log",
    params:
        function="frontiers.analysis:analyse",
        settings=settings("promise", "frontiers", spec=spec_of("frontiers")),


use rule step as figure2 with:
    input:
        curve="results/frontier_curve.csv",
        summary="results/frontier_summary.csv",
    output:
        figure("results/figures/figure2", "frontiers"),
    log:
        "logs/figure2.log",
    params:
        function="frontiers.figure:draw",


use rule step as figure3 with:
    input:
        bite="results/{run}bite.csv",
        bite_fits="results/{run}bite_fits.csv",
        envelope="results/{run}envelope.csv",
        envelope_fits="results/{run}envelope_fits.csv",
    output:
        figure("results/{run}figures/figure3", "frontiers"),
    log:
        "logs/{run}figure3.log",
    params:
        function="frontiers.models_figure:models",
        settings=settings(names={study: arm_names(study) for study in ("bite", "envelope")}),
