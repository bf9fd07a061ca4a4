## Lets slow work on a value count as steps. Like slot.gd, this must hold no function.

## A step is worth this many elements of an array.
const STEP := 32
## After so many steps with no wait, each tag pays for every RECORD on the stage.
const LONG_STRETCH := 1000
const RECORD := 4
const CHARACTERS_AN_ELEMENT := 32.0
## The worth of an effect, an argument, or a text's segment or tag.
const PART := 8

## The `count_elements` of the evaluator that is at work, if one is. `Values.spend` calls it.
static var meter := Callable()
