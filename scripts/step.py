"""The entry point of every rule: step.py FUNCTION, with the call and the settings as two lines of JSON on standard input.

They are not arguments, since a user's world can be longer than the system lets an argument be. See workflow/steps.smk.
"""

import json
import resource
import sys

from floorcert.errors import InputError
from floorcert.workflow.step import perform

try:
    perform(sys.argv[1], *map(json.loads, sys.stdin))
except (InputError, OSError) as error:
    sys.exit(f"error: {error}")

usage = resource.getrusage(resource.RUSAGE_SELF)
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(f"finished in {usage.ru_utime + usage.ru_stime:.2f} CPU seconds, within {megabytes:.0f} MB", file=sys.stderr)
