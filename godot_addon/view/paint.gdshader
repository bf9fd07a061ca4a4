// Filters a view's colours, and wipes it in or out.
shader_type canvas_item;

// Each is as the CSS filter of its name. `hue` is in radians, and `blur` in the picture's pixels.
uniform float grayscale = 0.0;
uniform float sepia = 0.0;
uniform float saturate = 1.0;
uniform float hue = 0.0;
uniform float invert = 0.0;
uniform float brightness = 1.0;
uniform float contrast = 1.0;
uniform float opacity = 1.0;
uniform float blur = 0.0;

// The wipe comes from the `side`, or with no side from the `rule`'s darkest pixels.
uniform float progress = 1.0;
uniform vec2 side = vec2(0.0);
uniform sampler2D rule : filter_linear, repeat_disable;
uniform float softness = 0.25;
// Above 0 the view is leaving, and the higher it is, the longer it stays under what comes.
uniform float linger = 0.0;
// The story's screen on the canvas: its corner, then its size.
uniform vec4 screen = vec4(0.0, 0.0, 1.0, 1.0);

varying vec2 on_screen;
varying vec4 tint;

void vertex() {
	on_screen = ((MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy - screen.xy) / screen.zw;
	tint = COLOR;
}

vec3 filtered(vec3 color) {
	float gray = dot(color, vec3(0.2126, 0.7152, 0.0722));
	color = mix(vec3(gray), color, saturate * (1.0 - grayscale));
	color = mix(color, gray * vec3(1.2, 1.02, 0.76), sepia);
	vec3 axis = vec3(0.57735);
	vec3 along = axis * dot(axis, color);
	color = along + (color - along) * cos(hue) + cross(axis, color) * sin(hue);
	color = mix(color, 1.0 - color, invert) * brightness;
	return clamp((color - 0.5) * contrast + 0.5, 0.0, 1.0);
}

void fragment() {
	if (blur > 0.0) {
		// A spiral of samples, weighted by alpha so that clear pixels lend no colour.
		vec4 sum = vec4(0.0);
		for (float tap = 0.5; tap < 16.0; tap += 1.0) {
			vec2 reach = vec2(cos(tap * 2.4), sin(tap * 2.4)) * sqrt(tap / 16.0) * 1.6 * blur;
			vec4 seen = textureLod(TEXTURE, UV + reach * TEXTURE_PIXEL_SIZE, log2(max(blur, 1.0)));
			sum += vec4(seen.rgb * seen.a, seen.a);
		}
		COLOR = vec4(sum.rgb / max(sum.a, 0.001), sum.a / 16.0) * tint;
	}
	COLOR = vec4(filtered(COLOR.rgb), COLOR.a * opacity);
	float come = 1.0;
	if (progress < 1.0) {
		float order = side == vec2(0.0) ? texture(rule, on_screen).r : 0.5 - dot(on_screen - 0.5, side);
		come = clamp((progress * (1.0 + softness) - order) / softness, 0.0, 1.0);
	}
	COLOR.a *= linger > 0.0 ? 1.0 - pow(come, linger) : come;
}
