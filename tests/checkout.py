"""Copies of the checkout's folders."""

import shutil
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Other tests write these meanwhile, and a file that goes in mid-copy fails the copy.
_LITTER = ("__pycache__", ".*cache", "pytest-cache-files-*", ".hypothesis", ".godot")


def copy_of(folder, target, without=()):
    return shutil.copytree(ROOT / folder, target, ignore=shutil.ignore_patterns(*_LITTER, *without))
