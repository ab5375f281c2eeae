# The config, and the helpers with which a rule states its job.

import copy
import hashlib
import json
import sys

import yaml
from snakemake.settings.types import DeploymentMethod
from snakemake.utils import update_config

from floorcert._core.errors import InputError
from floorcert.reproduction.workflow import config as configuration
from floorcert.reproduction.workflow import location, reference

# Snakemake leaves the numbers inside a block as text, as in --config "promise={alpha: 0.1}".
for name, given in workflow.config_settings.config.items():
    if isinstance(given, dict) and name in config:
        update_config(config, {name: configuration.typed(given)})

# Snakemake would skip `configfile:` in a module that is given a config, so the defaults are merged here.
DEFAULTS = {}
for path in sorted(ROOT.glob("config/*.yaml")):
    update_config(DEFAULTS, yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
overrides = dict(config)
config.clear()
config.update(copy.deepcopy(DEFAULTS))
update_config(config, overrides)

try:
    configuration.check(config, ROOT / "workflow")
except InputError as error:
    sys.exit(str(error))

# {"promise.alpha": [the paper's value, this run's]}
CHANGES = reference.changes(DEFAULTS, config)
CONFIG_TEXT = json.dumps(config, indent=1).encode()
CONFIG_DIGEST = hashlib.sha256(CONFIG_TEXT).hexdigest()[:16]

CONDA_ENVIRONMENT = ROOT / "workflow" / "envs" / "step.yaml"
IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method


def settings(*blocks, **values):
    """A step's settings: whole config blocks by name, "run" for the job's run, and values or functions of the wildcards.

    A job is run again when its settings change, so pass no more than the step reads.
    """

    def as_json(wildcards):
        chosen = {name: run_of(wildcards) if name == "run" else config[name] for name in blocks}
        return json.dumps(
            chosen | {name: value(wildcards) if callable(value) else value for name, value in values.items()}
        )

    return as_json


def call(wildcards, input, output):
    """What a job reads and writes, and what its record cannot learn from the job itself."""
    return json.dumps(
        {
            "wildcards": dict(wildcards.items()),
            "arguments": dict(input.items()),
            "inputs": list(input),
            "outputs": dict(output.items()) or list(output),
            "commit": location.commit(),
            "config": CONFIG_DIGEST,
            "changed": CHANGES,
        }
    )


def memory(megabytes):
    """A memory request that doubles with each retry. On a cluster a job runs under two Snakemakes, which take 350 MB."""
    return lambda wildcards, attempt: (megabytes + 350) * 2 ** (attempt - 1)


def minutes(first):
    """A time limit that doubles with each retry."""
    return lambda wildcards, attempt: first * 2 ** (attempt - 1)
