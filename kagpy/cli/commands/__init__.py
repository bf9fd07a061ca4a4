"""Each module holds the command of its name. A last `_` in that name is dropped."""
