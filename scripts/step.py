"""The entry point of every rule: step.py FUNCTION CALL SETTINGS, the last two as JSON (see workflow/steps.smk)."""

import json
import sys

from floorcert.errors import InputError
from floorcert.workflow.step import perform

try:
    perform(sys.argv[1], *map(json.loads, sys.argv[2:]))
except (InputError, OSError) as error:
    sys.exit(f"error: {error}")
