// Draws a scene: a shader that has only a distance function.
//
// raywalk defines RW_SHADE as the function that colours a ray, RW_POINTS as the number of
// markers, and RW_ORTHO as whether the rays are parallel. src/front/look.c writes the other macros
// and constants, which hold the scene's look.
#include <dialects/sandbox.glsl>
#include <raywalk/all.glsl>

// The shader may have a Material of its own, so what raywalk writes after it needs another name.
struct rw_Surface {
    Material material;
};

// raywalk defines this, to call the scene's `material` if it has one.
rw_Surface rw_surface(vec3 point);

rw_Surface rw_as_surface(Material whole) {
    return rw_Surface(whole);
}

rw_Surface rw_as_surface(vec3 colour) {
    return rw_Surface(Material(colour, 0.3, 0.0, vec3(0.0)));
}

// For a mesh. It is compiled by itself.
vec3 rw_colour(vec3 point) {
    return rw_surface(point).material.colour;
}

// raywalk defines this too. It is false if `material` never makes glass, whose code then folds away.
bool rw_has_glass();

// The share of light that glass mirrors. `index` is that beyond its surface against that before.
float rw_fresnel(float cosine, float index) {
    float beyond = index * index - 1.0 + cosine * cosine;
    beyond = sqrt(max(beyond, 0.0));
    vec2 before = vec2(1.0, index * index) * max(cosine, 1e-6);
    vec2 waves = (before - beyond) / (before + beyond);
    return 0.5 * dot(waves, waves);
}

const float RW_PI = 3.14159265;
const vec3 RW_CLAY = vec3(0.66, 0.36, 0.2);

uniform vec3 rw_eye;
uniform vec4 rw_orientation;
uniform float rw_zoom;
uniform float rw_focus; // the distance to the camera's target
uniform float rw_scale; // about half the size of what is in view
uniform vec3 rw_up;
uniform vec3 rw_light; // towards it

Camera rw_camera = Camera(rw_eye, rw_orientation, rw_zoom);

// A ray is a cone. It starts at rw_origin, is rw_width wide there, and grows by rw_spread.
vec3 rw_origin = rw_eye;
#if RW_PANORAMIC
const float rw_width = 0.0;
float rw_spread = RW_PI / rw_size.y;
#elif RW_ORTHO
float rw_width = rw_focus * pixelAngle(rw_camera, rw_size);
const float rw_spread = 0.0;
#else
const float rw_width = 0.0;
float rw_spread = pixelAngle(rw_camera, rw_size);
#endif

// What one ray shows.
struct rw_View {
    vec3 colour;
    float depth; // RW_NOTHING if it met no surface
};

const float RW_NOTHING = 1e38;

// How much of the pixel is covered by a shadow or by fog, where the ray met no surface.
float rw_veil;

#include "lens.glsl"
#include "world.glsl"
#if RW_FOG
#include "fog.glsl"
#endif
#include "plain.glsl"
#include "survey.glsl"

#if RW_POINTS
uniform vec3 rw_points[2 * RW_POINTS]; // each marker's place, then its colour

// Returns how much of the pixel the markers cover.
float rw_mark(inout rw_View view, vec3 ray) {
    const float RADIUS = 0.1;
    float covered = 0.0;
    float nearest = RW_NOTHING;
    for (int i = 0; i < RW_POINTS; i++) {
        vec3 point = rw_points[2 * i];
        float along = dot(point - rw_origin, ray);
        float miss = rayToPoint(rw_origin, ray, point);
        float front = along - sqrt(max(RADIUS * RADIUS - miss * miss, 0.0));
        float cover = 1.0 - smoothstep(0.9 * RADIUS, RADIUS, miss);
        if (cover > 0.0 && front > 0.0 && front < view.depth) {
            float shown = front < nearest ? cover : cover * (1.0 - covered);
            view.colour = mix(view.colour, rw_points[2 * i + 1], shown);
            covered = max(covered, cover);
            nearest = min(nearest, front);
        }
    }
    return covered;
}
#endif

#if RW_TRACES_PATHS
#include "path/path.glsl"
#else
#include "studio.glsl"

// Alpha says whether the ray met anything.
vec4 rw_draw(vec2 pixel) {
    vec3 ray = rw_aim(pixel);
    rw_View view = RW_SHADE(ray);
    float cover = view.depth < RW_NOTHING ? 1.0 : rw_veil;
#if RW_POINTS
    cover = max(cover, rw_mark(view, ray));
#endif
    return vec4(view.colour, cover);
}
#endif

void rw_scene() {
    gl_FragColor = rw_draw(gl_FragCoord.xy);
}
