use rule step as slack_thresholds with:
    input:
        plane=shards("thresholds"),
        floors=shards("floors"),
    output:
        "results/{run}slack_thresholds.csv",
    log:
        "logs/{run}slack_thresholds.log",
    params:
        function="thresholds.analysis:thresholds",


use rule step as axis_exponents with:
    input:
        table="results/{run}slack_thresholds.csv",
    output:
        shown("results/{run}axis_exponents.csv", "thresholds"),
    log:
        "logs/{run}axis_exponents.log",
    params:
        function="thresholds.axes:exponents",
        settings=settings("run", streams=config["thresholds"]["streams"], analysis=config["thresholds"]["analysis"]),


use rule step as vanishing with:
    input:
        table="results/{run}slack_thresholds.csv",
    output:
        "results/{run}vanishing.csv",
    log:
        "logs/{run}vanishing.log",
    params:
        function="thresholds.analysis:vanishing",


use rule step as figureA3 with:
    input:
        table="results/{run}slack_thresholds.csv",
    output:
        figure("results/{run}figures/figureA3", "thresholds"),
    log:
        "logs/{run}figureA3.log",
    params:
        function="thresholds.figure:vanishing",
        settings=settings(names=arm_names("floors")),
