## Stands in for Python's ScriptError. `Values.fail` fills it and `Values.take_error` empties it.
##
## Code that changes the story's state checks it first. The interpreter empties it before it returns
## or emits a signal, so interpreters may take turns, but only on one thread.
##
## Keep functions out of this file: a script that uses its own static variable refers to itself,
## and Godot 4.6 may then report it as leaked at exit.

## The `code` and `message` of the first failure, else empty.
static var error := {}
