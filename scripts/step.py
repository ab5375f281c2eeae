"""The entry point of every rule: step.py FUNCTION, with the call and the settings as two lines of JSON on standard input.

They are not arguments, since a user's world can be longer than the system lets an argument be. See workflow/rules/common/steps.smk.
"""

import json
import sys
import time

from floorcert._core.errors import InputError
from floorcert._core.usage import peak_megabytes
from floorcert.reproduction.workflow.step import perform

try:
    perform(sys.argv[1], *map(json.loads, sys.stdin))
except (InputError, OSError) as error:
    sys.exit(f"error: {error}")

print(f"finished in {time.process_time():.2f} CPU seconds, within {peak_megabytes():.0f} MB", file=sys.stderr)
