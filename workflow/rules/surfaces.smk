# The parts of slack_thresholds.csv that make up the registered surface, in order. Most go by the tags of their streams.
REGISTERED_PARTS = [
    *(config["thresholds"]["streams"][part] for part in ("n_axis", "m_axis", "plane")),
    config["floors"]["streams"]["supplement"],
    "anchors",
]


use rule step as dense_surface with:
    input:
        shards=shards("dense"),
    output:
        "results/{run}dense_surface.csv",
    log:
        "logs/{run}dense_surface.log",
    params:
        function="surfaces.cells:dense",


use rule step as registered_forms with:
    input:
        table="results/{run}slack_thresholds.csv",
    output:
        shown("results/{run}registered_forms.csv", "surfaces"),
    log:
        "logs/{run}registered_forms.log",
    params:
        function="surfaces.analysis:registered",
        settings=settings("run", "promise", "surfaces", parts=REGISTERED_PARTS, spec=spec_of("thresholds")),


use rule step as dense_forms with:
    input:
        table="results/{run}dense_surface.csv",
    output:
        comparison=shown("results/{run}dense_forms.csv", "surfaces"),
        trajectory=shown("results/{run}trajectory.csv", "surfaces"),
    log:
        "logs/{run}dense_forms.log",
    params:
        function="surfaces.analysis:dense",
        settings=settings("run", "promise", "surfaces", spec=spec_of("dense")),


use rule step as figureA2 with:
    input:
        registered="results/{run}registered_forms.csv",
        dense="results/{run}dense_forms.csv",
        trajectory_path="results/{run}trajectory.csv",
        map_path=MAP["paper"],
    output:
        figure("results/{run}figures/figureA2", "surfaces"),
    log:
        "logs/{run}figureA2.log",
    params:
        function="surfaces.figure:comparison",
