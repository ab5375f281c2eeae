"""Certify or refuse a promise on selective risk and coverage under shift."""

from importlib import import_module
from typing import Any

# Each public name is imported on first use, so that commands and jobs load only what they need.
_HOMES = {
    "InputError": "errors",
    "certify": "certificate.decision",
    "Certificate": "certificate.result",
    "plan": "certificate.planning",
    "Plan": "certificate.planning",
    "conformal_risk_control": "crc",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
