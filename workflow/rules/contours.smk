use rule step as contours with:
    input:
        grid="results/{run}grid.csv",
    output:
        crossings="results/{run}contour_crossings.csv",
        levels=shown("results/{run}contour_levels.csv", "contours"),
        summary=shown("results/{run}contour_summary.csv", "contours"),
    log:
        "logs/{run}contours.log",
    params:
        function="contours.analysis:analyse",
        settings=settings(
            "run",
            "promise",
            "contours",
            design={key: config["grid"][key] for key in ("worlds", "slack")},
            specs=specs_of("grid"),
        ),


use rule step as figureA1 with:
    input:
        crossings="results/{run}contour_crossings.csv",
        levels="results/{run}contour_levels.csv",
    output:
        figure("results/{run}figures/figureA1", "contours"),
    log:
        "logs/{run}figureA1.log",
    params:
        function="contours.figure:draw",
