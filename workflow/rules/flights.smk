# Certificates on real shifts where the truth is known.


rule flights:
    input:
        "results/flights/shifts.csv",
        "results/flights/shift_outcomes.png",


use rule step as shifts with:
    input:
        array_paths=lambda wildcards: [] if missing_frozen() else frozen("arrays")(wildcards),
    output:
        shown("results/flights/shifts.csv", "flights"),
    log:
        "logs/flights/shifts.log",
    params:
        function="flights.analysis:table",
        settings=settings("run", "flights", legs=config["real"]["legs"]),


use rule step as shift_outcomes with:
    input:
        table="results/flights/shifts.csv",
    output:
        figure("results/flights/shift_outcomes", "flights"),
    log:
        "logs/flights/shift_outcomes.log",
    params:
        function="flights.figure:shifts",
        settings=settings(delta=config["flights"]["promise"]["delta"]),
