"""Lets `python -m kagpy` stand for `kagpy`."""

from kagpy.cli import main

main(prog_name="kagpy")
