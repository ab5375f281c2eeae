# Alarms on simulated batches, and on the flights week by week.


rule watching:
    input:
        "results/watching/watching_figure.png",
        "results/watching/watching_simulated.csv",
        "results/watching/watching_flights.csv",


use rule step as watching_simulated with:
    output:
        shown("results/watching/watching_simulated.csv", "watching"),
    log:
        "logs/watching/simulated.log",
    params:
        function="watching.analysis:simulated",
        settings=settings("run", **config["watching"]["simulated"]),


use rule step as watching_flights with:
    output:
        table=shown("results/watching/watching_flights.csv", "watching"),
        by_week="results/watching/by_week.csv",
    log:
        "logs/watching/flights.log",
    params:
        function="watching.analysis:weeks",
        settings=settings("run", "flights", weekly=config["watching"]["weekly"]),


use rule step as watching_figure with:
    input:
        by_week="results/watching/by_week.csv",
    output:
        figure("results/watching/watching_figure", "watching"),
    log:
        "logs/watching/figure.log",
    params:
        function="watching.figure:draw",
        settings=settings(promise=config["flights"]["promise"]),
