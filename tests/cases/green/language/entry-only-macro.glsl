// mainImage may be only a macro, as Shadertoy once allowed.
#define mainImage(color, coord) color.g += step(0.0, iResolution.x - coord.x)
