"""The entry point of every rule: step.py RULE FUNCTION, with the call and the settings as two lines of JSON on standard input.

They are not arguments, since a user's world can be longer than the system lets an argument be. See workflow/rules/common/job.smk.
"""

import json
import sys
import time
from pathlib import Path

print("# floorcert:", *sys.argv[1:], file=sys.stderr, flush=True)  # marks the log as ours, even if an import fails

# The environment of `--sdm conda` has only the libraries. floorcert is beside this file, in a checkout or in a wheel.
top = Path(__file__).resolve().parents[1]
sys.path.append(str(top.parents[1] if top.name == "_bundled" else top / "src"))

from floorcert._core.errors import InputError  # noqa: E402
from floorcert._core.usage import peak_megabytes  # noqa: E402
from floorcert.reproduction.workflow.step import perform  # noqa: E402

try:
    perform(sys.argv[1], sys.argv[2], *map(json.loads, sys.stdin))
except (InputError, OSError) as error:
    sys.exit(f"error: {error}")

print(f"finished in {time.process_time():.2f} CPU seconds, within {peak_megabytes():.0f} MB", file=sys.stderr)
