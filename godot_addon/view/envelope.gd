## How loud a clip is as it goes on. It decodes a copy, so no volume setting stills the lips.

## Lips that change faster than this flicker.
const STEP_SECONDS := 1.0 / 15
## Until a clip has been louder than this, its noise is not taken for speech.
const _QUIETEST_PEAK := 0.08
const _STRIDE := 7

var _playback: AudioStreamPlayback
var _decoded := 0.0
var _loudest := _QUIETEST_PEAK
var _level := 0.0


func _init(stream: AudioStream) -> void:
	_playback = stream.instantiate_playback()
	_playback.start()


## From 0 to 1, the loudest so far. `seconds` must not go back.
func level_at(seconds: float) -> float:
	while _decoded <= seconds:
		_decoded += STEP_SECONDS
		var frames := _playback.mix_audio(1, roundi(AudioServer.get_mix_rate() * STEP_SECONDS))
		var peak := 0.0
		for index in range(0, frames.size(), _STRIDE):
			peak = maxf(peak, maxf(absf(frames[index].x), absf(frames[index].y)))
		_loudest = maxf(_loudest, peak)
		_level = peak / _loudest
	return _level
