use rule step as contours with:
    input:
        code=code("analyses.contours"),
        grid="results/{run}grid.csv",
    output:
        crossings="results/{run}contour_crossings.csv",
        levels=shown("results/{run}contour_levels.csv", "Surfaces and contours"),
        summary=shown("results/{run}contour_summary.csv", "Surfaces and contours"),
    log:
        "logs/{run}contours.log",
    params:
        function="analyse",
        settings=settings(
            "run",
            "promise",
            "contours",
            design={key: config["grid"][key] for key in ("worlds", "slack")},
            specs=specs_of("grid"),
        ),


use rule step as figureA1 with:
    input:
        code=code("figures.contours"),
        crossings="results/{run}contour_crossings.csv",
        levels="results/{run}contour_levels.csv",
    output:
        figure("results/{run}figures/figureA1", "Surfaces and contours"),
    log:
        "logs/{run}figureA1.log",
    params:
        function="draw",
