rule theory:
    input:
        expand(
            "results/theory/theory_{file}",
            file=[
                "constructions.csv",
                "statements.csv",
                "printed_audit.csv",
                "printed_onsets.csv",
                "phase_diagram.png",
                "phases.csv",
                "readouts.csv",
                "window.csv",
                "onsets.png",
                "coarse_partition.csv",
                "separation.csv",
                "counterexamples.png",
            ],
        ),


use rule step as theory_constructions with:
    output:
        table=shown("results/theory/theory_statements.csv", "theory"),
        summary=shown("results/theory/theory_constructions.csv", "theory"),
    log:
        "logs/theory/constructions.log",
    params:
        function="theory.constructions:check",
        settings=settings("run", sweep=config["theory"]["sweep"]),


use rule step as theory_printed_grid with:
    input:
        shards=shards("printed"),
    output:
        "results/theory/printed_grid.csv",
    log:
        "logs/theory/printed_grid.log",
    params:
        function="shared.cells:aggregate",


use rule step as theory_printed_audit with:
    input:
        grid="results/theory/printed_grid.csv",
    output:
        shown("results/theory/theory_printed_audit.csv", "theory"),
    log:
        "logs/theory/printed_audit.log",
    params:
        function="grid.analysis:table",
        settings=settings("audit"),


use rule step as theory_printed_onsets with:
    input:
        shards=shards("printed_onsets"),
    output:
        shown("results/theory/theory_printed_onsets.csv", "theory"),
    log:
        "logs/theory/printed_onsets.log",
    params:
        function="theory.printed:onsets",


use rule step as theory_phases with:
    input:
        grid="results/theory/printed_grid.csv",
        seeds="results/work/printed/seeds.json.gz",
        worlds="results/work/printed/worlds.json.gz",
    output:
        cells="results/theory/phase_cells.csv",
        levels=shown("results/theory/theory_phases.csv", "theory"),
        readouts=shown("results/theory/theory_readouts.csv", "theory"),
    log:
        "logs/theory/phases.log",
    params:
        function="theory.printed:phases",
        settings=settings("run", "promise", replications=config["theory"]["readout_replications"]),


use rule step as theory_phase_diagram with:
    input:
        grid="results/theory/printed_grid.csv",
        cells="results/theory/phase_cells.csv",
        levels="results/theory/theory_phases.csv",
    output:
        figure("results/theory/theory_phase_diagram", "theory"),
    log:
        "logs/theory/phase_diagram.log",
    params:
        function="theory.figure:phase_diagram",


use rule step as theory_window with:
    input:
        shards=shards("window"),
    output:
        inside="results/theory/window_inside.csv",
        onsets="results/theory/window_onsets.csv",
        summary=shown("results/theory/theory_window.csv", "theory"),
    log:
        "logs/theory/window.log",
    params:
        function="theory.window:analyse",
        settings=settings(arms=config["window"]["arms"]),


use rule step as theory_onsets with:
    input:
        onsets="results/theory/window_onsets.csv",
    output:
        figure("results/theory/theory_onsets", "theory"),
    log:
        "logs/theory/onsets.log",
    params:
        function="theory.figure:window",


use rule step as theory_coarse_partition with:
    output:
        table="results/theory/coarse_partition_rates.csv",
        summary=shown("results/theory/theory_coarse_partition.csv", "theory"),
    log:
        "logs/theory/coarse_partition.log",
    params:
        function="theory.counterexamples:coarse_partition",
        settings=settings("run", delta=config["promise"]["delta"], design=config["theory"]["coarse_partition"]),


use rule step as theory_separation with:
    output:
        table="results/theory/separation_rates.csv",
        summary=shown("results/theory/theory_separation.csv", "theory"),
    log:
        "logs/theory/separation.log",
    params:
        function="theory.counterexamples:separation",
        settings=settings("run", delta=config["promise"]["delta"], design=config["theory"]["separation"]),


use rule step as theory_counterexamples with:
    input:
        coarse="results/theory/coarse_partition_rates.csv",
        separation="results/theory/separation_rates.csv",
    output:
        figure("results/theory/theory_counterexamples", "theory"),
    log:
        "logs/theory/counterexamples.log",
    params:
        function="theory.figure:counterexamples",
        settings=settings(delta=config["promise"]["delta"]),
