rule crc:
    input:
        expand("results/crc/crc_{table}.csv", table=["held_out", "conditional", "gap", "audit"]),
        expand("results/crc/crc_{figure}.png", figure=["guarantee", "limits"]),


use rule step as crc_held_out with:
    output:
        shown("results/crc/crc_held_out.csv", "crc"),
    log:
        "logs/crc/held_out.log",
    params:
        function="crc.proof:held_out",
        settings=settings(**config["crc"]["held_out"]),


use rule step as crc_conditional with:
    output:
        table="results/crc/training_sets.csv",
        summary=shown("results/crc/crc_conditional.csv", "crc"),
    log:
        "logs/crc/conditional.log",
    params:
        function="crc.proof:conditional",
        settings=settings("run", alpha=config["crc"]["alpha"], design=config["crc"]["conditional"]),


use rule step as crc_gap with:
    output:
        table="results/crc/gaps.csv",
        summary=shown("results/crc/crc_gap.csv", "crc"),
    log:
        "logs/crc/gap.log",
    params:
        function="crc.audit:gap",
        settings=settings(alpha=config["crc"]["alpha"], design=config["crc"]["gap"]),


use rule step as crc_audit with:
    input:
        shards=shards("crc_audit"),
        worlds="results/work/crc_audit/worlds.json.gz",
    output:
        table="results/crc/audit_cells.csv",
        summary=shown("results/crc/crc_audit.csv", "crc"),
    log:
        "logs/crc/audit.log",
    params:
        function="crc.audit:analyse",
        settings=settings("promise"),


use rule step as crc_guarantee with:
    input:
        conditional="results/crc/training_sets.csv",
        gap="results/crc/gaps.csv",
    output:
        figure("results/crc/crc_guarantee", "crc"),
    log:
        "logs/crc/guarantee.log",
    params:
        function="crc.figure:guarantee",
        settings=settings(alpha=config["crc"]["alpha"]),


use rule step as crc_limits with:
    input:
        table="results/crc/audit_cells.csv",
    output:
        figure("results/crc/crc_limits", "crc"),
    log:
        "logs/crc/limits.log",
    params:
        function="crc.figure:limits",
        settings=settings("promise"),
