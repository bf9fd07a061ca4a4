## The stories that this version can play.

const FORMAT := "vnle.story"
const CONTAINER_VERSION := 1
const CONTRACT_VERSION := "1.1"
const CAPABILITIES := [
	"core.v1",
	"substory.call-return.v1",
	"kagpy.expressions.v1",
	"kagpy.flow.v1",
	"kagpy.options.v1",
	"kagpy.tones.v1"
]
const LIMITS := {
	"maxAutomaticTransitions": 100_000,
	"maxConditionDepth": 32,
	"maxConditionTerms": 256,
	"maxCallDepth": 4096,
}


## This and `execution_fault` return why a story is refused, or "".
static func head_fault(head: Dictionary) -> String:
	var fault := _expect(head, "format", FORMAT)
	return fault if fault else _expect(head, "containerVersion", float(CONTAINER_VERSION))


static func execution_fault(execution: Dictionary) -> String:
	var fault := _expect(execution, "contractVersion", CONTRACT_VERSION)
	var required: Variant = execution.get("requiredCapabilities")
	for capability: Variant in required if required is Array else []:
		if capability not in CAPABILITIES and not fault:
			fault = "it requires `%s`, which this version of kagpy lacks" % [capability]
	return fault


static func _expect(record: Dictionary, field: String, wanted: Variant) -> String:
	if is_same(record.get(field), wanted):
		return ""
	var found := JSON.stringify(record.get(field)).trim_suffix(".0")
	return "its %s is %s, not %s" % [field, found, JSON.stringify(wanted).trim_suffix(".0")]
