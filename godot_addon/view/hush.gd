## Keeps out of the log an error of Godot's that there is no way to avoid.

## Make the call, and return what it does.
static func during(step: Callable) -> Variant:
	var printing := Engine.print_error_messages
	Engine.print_error_messages = false
	var result: Variant = step.call()
	Engine.print_error_messages = printing
	return result
