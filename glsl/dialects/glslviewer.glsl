// glslViewer, glslCanvas and The Book of Shaders. The shader declares what it uses.

#include "sandbox.glsl"

vec2 rw_input_u_resolution = rw_size;
vec2 rw_input_u_mouse = rw_mouse.xy;
float rw_input_u_time = rw_time;
float rw_input_u_delta = 1.0 / rw_fps;
int rw_input_u_frame = rw_frame;
vec4 rw_input_u_date = rw_date;
vec2 rw_input_v_texcoord = rw_position / rw_size;

#ifndef RW_DETECTS
#define GLSLVIEWER 352
#define PLATFORM_LINUX 1
#ifndef RW_HOST_PASS
#define MODEL_VERTEX_TEXCOORD v_texcoord
#endif
#ifdef RW_FEEDS_u_cubeMap
#define SCENE_CUBEMAP u_cubeMap
#endif
#endif

int rw_usual_u_play = 1;
float rw_usual_u_pixelDensity = 1.0;
bool rw_usual_u_resolutionChange = rw_frame == 0;
mat3 rw_usual_u_view2d = mat3(1.0);
in vec4 rw_usual_v_position = vec4(2.0 * rw_position / rw_size - 1.0, 0.0, 1.0);

#include "camera.glsl"

uniform bool rw_view_has_fov, rw_view_has_light;
uniform vec3 rw_view_light;

const float rw_near = 0.01, rw_far = 1000.0;
const float rw_exposure = 2.60417e-5; // of its aperture, shutter and sensitivity

mat4 rw_projection() {
    float zoom = 1.0 / tan(0.5 * rw_view_fov);
    float depth = rw_near - rw_far;
    return mat4(zoom * rw_size.y / rw_size.x, 0, 0, 0, 0, zoom, 0, 0, 0, 0, (rw_far + rw_near) / depth, -1,
                0, 0, 2.0 * rw_far * rw_near / depth, 0);
}

vec3 rw_usual_u_camera = rw_view_eye;
vec3 rw_usual_u_cameraTarget = rw_view_target;
float rw_usual_u_cameraDistance = length(rw_view_eye + rw_view_target); // a sum in glslViewer too
float rw_usual_u_cameraFov = rw_view_has_fov ? rw_view_fov : 45.0;
float rw_usual_u_cameraNearClip = rw_near;
float rw_usual_u_cameraFarClip = rw_far;
float rw_usual_u_cameraAperture = 16.0;
float rw_usual_u_cameraShutterSpeed = 1.0 / 125.0;
float rw_usual_u_cameraSensitivity = 100.0;
float rw_usual_u_cameraEv100 = 14.9658;
float rw_usual_u_cameraExposure = rw_exposure;
float rw_usual_u_iblLuminance = 30000.0 * rw_exposure;
bool rw_usual_u_cameraChange = rw_frame == 0;

// glslViewer draws a shader that has no model as a flat sheet, which these leave where it is.
vec3 rw_usual_u_model = vec3(1.0);
mat4 rw_usual_u_modelMatrix = mat4(1.0);
mat4 rw_usual_u_modelViewProjectionMatrix = mat4(1.0);
#ifdef RW_HOST_PASS
mat4 rw_usual_u_viewMatrix = inverse(rw_view_to_world());
mat4 rw_usual_u_projectionMatrix = rw_projection();
#else
mat4 rw_usual_u_viewMatrix = mat4(1.0);
mat4 rw_usual_u_projectionMatrix = mat4(1.0);
#endif
mat4 rw_usual_u_inverseViewMatrix = rw_view_to_world();
mat4 rw_usual_u_inverseProjectionMatrix = inverse(rw_projection());
mat3 rw_usual_u_normalMatrix = transpose(mat3(rw_view_to_world()));

vec3 rw_usual_u_light = rw_view_has_light ? rw_view_light : vec3(0, 1000, 1000);
vec3 rw_usual_u_lightColor = vec3(1.0);
float rw_usual_u_lightIntensity = 1.0;
float rw_usual_u_lightFalloff = 0.0;
vec3 rw_usual_u_lightDirection = vec3(0.0);
mat4 rw_usual_u_lightMatrix = mat4(1.0);

// For one step of a pyramid or a flood.
#ifdef RW_STEP
vec2 rw_usual_u_pixel = 1.0 / rw_size;
int rw_usual_u_pyramidDepth = RW_STEP;
int rw_usual_u_pyramidTotalDepth = RW_STEP_COUNT;
bool rw_usual_u_pyramidUpscaling = RW_STEP_RISES == 1;
int rw_usual_u_floodIndex = RW_STEP;
int rw_usual_u_floodTotal = RW_STEP_COUNT;
#endif
