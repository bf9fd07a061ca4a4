"""Finds the files that ship with kagpy: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

ADDON = _ROOT / "godot_addon"
STARTER = _ROOT / "samples" / "hello"
