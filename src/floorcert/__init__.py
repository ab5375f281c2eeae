"""Certify or refuse a promise on selective risk and coverage under shift."""

import lazy_loader

# The public names are those of __init__.pyi. Each is imported on first use, so that commands and jobs start quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
