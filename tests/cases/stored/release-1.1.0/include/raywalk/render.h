// Loading a shader and drawing it. raywalk.h has the rules that hold throughout.
#ifndef RAYWALK_RENDER_H
#define RAYWALK_RENDER_H

#include "raywalk/budget.h"
#include "raywalk/scene.h"

enum {
    RW_MAX_PICTURE_SIDE = 65536,
    RW_DEFAULT_WIDTH = 1280,
    RW_DEFAULT_HEIGHT = 720,
    RW_DEFAULT_FPS = 60,
    RW_MAX_SAMPLES = 65536,
    RW_MAX_THREADS = 1024,
    RW_SAMPLE_RATE = 44100,
    RW_MOST_STARTED = 2
};

typedef enum rw_dialect {
    RW_DIALECT_AUTO,
    RW_DIALECT_SHADERTOY,
    RW_DIALECT_SANDBOX,
    RW_DIALECT_WGLD,
    RW_DIALECT_GLSLVIEWER,
    RW_DIALECT_TWIGL,
    RW_DIALECT_VSCODE,
    RW_DIALECT_BONZOMATIC,
    RW_DIALECT_DESKTOP,
} rw_dialect;

// NULL past the last one.
RW_API const char *rw_dialect_name(rw_dialect dialect);

typedef enum rw_device_kind {
    RW_DEVICE_AUTO,
    RW_DEVICE_CPU,
    RW_DEVICE_GPU,
    RW_DEVICE_INTERP,
} rw_device_kind;

// NULL past the last one.
RW_API const char *rw_device_kind_name(rw_device_kind kind);

typedef struct rw_device {
    rw_device_kind kind;
    uint32_t number;  // of a GPU
    bool is_software; // it only imitates a machine, so it is slow
    char description[256];
    bool is_nonconformant; // by its driver's own word, so RW_DEVICE_AUTO does not choose it
    RW_RESERVED(8);
} rw_device;

// Describes as many of the devices as there is room for, the default first, and counts them all.
RW_API size_t rw_list_devices(rw_device *devices, size_t capacity);

typedef enum rw_pass {
    RW_PASS_IMAGE,
    RW_PASS_BUFFER_A,
    RW_PASS_BUFFER_B,
    RW_PASS_BUFFER_C,
    RW_PASS_BUFFER_D,
    RW_PASS_CUBE_A,
    RW_PASS_SOUND,
    RW_PASS_BUFFER_E, // the buffers up to P have the numbers after this
    RW_PASS_BUFFER_P = RW_PASS_BUFFER_E + 11,
} rw_pass;

// As its tab's file is named, without ".glsl". NULL past the last one.
RW_API const char *rw_pass_name(rw_pass pass);

typedef struct rw_pixel {
    uint8_t red, green, blue, alpha;
} rw_pixel;

typedef struct rw_colour {
    float red, green, blue, alpha;
} rw_colour;

// From the top row down. One of the two pointers is NULL.
typedef struct rw_picture {
    uint32_t width, height;
    rw_pixel *pixels;
    rw_colour *colours;
} rw_picture;

// Sets or replaces an input. The path may be whatever an #iChannel line can name.
typedef struct rw_binding {
    rw_pass pass;
    uint32_t channel;
    const char *path;
    // In place of a path. Colours stay floats. It is sampled as the shader says of a picture on
    // that channel, or else with mipmaps and repeating.
    const rw_picture *picture;
    // In place of a pass and a channel: the sampler of this name, in every pass that has one.
    const char *name;
    RW_RESERVED(2);
} rw_binding;

// Text that is read in place of a file's, such as an editor's that is not saved yet.
typedef struct rw_overlay {
    const char *path, *text;
    size_t size;
} rw_overlay;

typedef struct rw_shader_desc {
    const char *path; // a shader, an export or a folder of tabs; "-" is standard input
    // If set, this is the shader, and `path` only names it and says where its includes are.
    const char *text;
    size_t text_size; // default: up to its first zero byte
    rw_dialect dialect;
    const char *sdf;                    // the function to draw as a scene, in whichever pass
    const char *const *defines;         // NAME or NAME=VALUE; ends with NULL
    const char *const *include_folders; // ends with NULL
    const char *id;                     // of one shader in an export of many
    const char *media_folder;
    const rw_binding *bindings;
    size_t binding_count;
    rw_budget *budget; // for all that is done with the shader, from loading it to the last drawing
    // It reaches no file outside its own folder and the media folder, as an export never does. A
    // shader that comes as text or on standard input then has no folder of its own.
    bool is_confined;
    const char *music; // a file of sound, for the samplers on which the shader's host puts spectra
    const rw_overlay *overlays; // for files of GLSL; ends with one that has no path
    RW_RESERVED(4);
} rw_shader_desc;

// Compiles without drawing. A file with no entry point is checked as a library.
RW_API bool rw_check(const rw_shader_desc *shader, rw_log *log);

// The same, with a warning for whatever is accepted that a browser would refuse.
RW_API bool rw_check_portable(const rw_shader_desc *shader, rw_log *log);

// Writes an export as a folder of tabs, which must be new or empty.
RW_API bool rw_unpack(const rw_shader_desc *shader, const char *folder, rw_log *log);

// A key, by its JavaScript code, is held from the frame `down` until just before `up`.
typedef struct rw_key {
    uint8_t code;
    int32_t down, up;
} rw_key;

// A uniform of the shader's own, with as many numbers as it has components. A member of a struct is
// named as in GLSL: "lights[1].colour". If no uniform has the name, it is a global `const` or a
// macro that is a number or a vector, and the shader is compiled as if it were written so.
typedef struct rw_setting {
    const char *name;
    const double *values;
    size_t count;
} rw_setting;

// What a renderer gives for a pixel. No curve is applied: they are the shader's own values.
typedef enum rw_values {
    RW_VALUES_BYTES,     // an rw_pixel
    RW_VALUES_FLOATS,    // an rw_colour, from 0 to 1
    RW_VALUES_UNCLAMPED, // an rw_colour; a scene's depth and normals are then numbers, not shades
} rw_values;

// Is told, on the thread that draws, what share of a call of rw_renderer_draw is done. If it
// returns false that call fails, and the renderer can be used again.
typedef struct rw_progress {
    bool (*report)(void *listener, double share);
    void *listener; // the caller's own, which must outlive the renderer
} rw_progress;

// A value from within the shader, which is painted in the picture's place, with a legend. With
// RW_VALUES_UNCLAMPED the pixels are the values themselves. docs/debugging.md has the rules.
typedef struct rw_show {
    const char *expression;
    const char *file; // default: the shown pass's own
    uint32_t line;    // default: the end of the entry point
    // The ends of the scale. If they are equal, they are found from the values in `frame`.
    double low, high;
    const struct rw_frame *frame; // default: frame 0
    RW_RESERVED(6);
} rw_show;

typedef struct rw_renderer rw_renderer;

typedef struct rw_renderer_desc {
    rw_shader_desc shader;
    rw_scene_desc scene;
    uint32_t width, height; // default 1280 by 720
    uint32_t samples;       // for each pixel; default 1, in the studio 4, and for paths 64
    double shutter; // the part of a frame's time that they spread over; with it they default to 16
    rw_values values;
    bool keeps_alpha;    // the shader's, or a scene's coverage; colours are not multiplied by it
    double fps;          // default 60
    double start;        // the time of frame 0, for the frames that feedback runs first
    uint32_t accumulate; // runs of all passes for each frame, at the same time
    rw_pass pass;        // to show; Image, a buffer, or Sound for rw_renderer_play
    const rw_key *keys;
    size_t key_count;
    const rw_setting *uniforms;
    size_t uniform_count;
    int64_t epoch; // iDate at time 0, in seconds from 2000-01-01 UTC
    rw_device_kind device;
    uint32_t gpu;         // its number, for RW_DEVICE_GPU
    uint32_t threads;     // default: rw_count_processors()
    uint64_t loop_limit;  // turns of loops for one pixel
    uint32_t frame_count; // to be drawn, if known: for a few, a quick compile is worth most
    rw_progress progress;
    // Where machine code is kept for the next time; NULL for nowhere. Processes may share it.
    const char *cache_folder;
    // For raywalk's developers: what docs/architecture.md lists for RAYWALK_DEBUG.
    const char *debug;
    // `samples` is then the most, by default 16, and a pixel gets only as many as it needs.
    // For paths that default is 1,024.
    bool is_adaptive;
    // These three are for scenes. A path tracer's light has no tone mapping, but only the sRGB
    // curve.
    bool keeps_light;
    // A path tracer that draws a frame again with more samples takes only the new ones. It does not
    // denoise.
    bool keeps_samples;
    bool measures_depth; // for rw_renderer_measure_depth
    const rw_show *show;
    RW_RESERVED(14);
} rw_renderer_desc;

RW_API rw_renderer *rw_renderer_create(const rw_renderer_desc *desc, rw_log *log);
RW_API void rw_renderer_destroy(rw_renderer *renderer);

// What these give lives as long as the renderer.
typedef struct rw_renderer_info {
    uint32_t width, height, samples;
    rw_dialect dialect;
    bool is_scene;
    bool has_buffers;  // so drawing the same frame again is less work
    bool has_feedback; // a frame needs all those before it
    bool has_sound;    // there is a Sound pass, or a single file has a mainSound
    bool reads_keyboard;
    bool has_camera;   // it is a scene, or it reads the camera of its host
    const char *music; // the file of the first music input, or NULL
    rw_device device;
    const char *const *files; // that were read; ends with NULL
    const char *listing;      // what `debug` asked to have printed
} rw_renderer_info;

RW_API const rw_renderer_info *rw_renderer_describe(const rw_renderer *renderer);

// The settings of its scene or its host's camera, with those that the scene states itself.
RW_API const rw_scene_desc *rw_renderer_scene(const rw_renderer *renderer);

// Whether it is a scene whose picture is the same at every time.
RW_API bool rw_renderer_is_still(const rw_renderer *renderer);

// As an rw_setting does, but it refuses a constant, for which a new renderer is needed.
RW_API bool rw_renderer_set(rw_renderer *renderer, const char *name, const double *values,
                            size_t count, rw_log *log);

// Replaces a picture that came from memory with another of the same size and kind, for the frames
// that are drawn from now on.
RW_API bool rw_renderer_set_texture(rw_renderer *renderer, const rw_binding *binding, rw_log *log);

typedef enum rw_number_kind {
    RW_NUMBER_FLOAT,
    RW_NUMBER_INT,
    RW_NUMBER_UINT,
    RW_NUMBER_BOOL
} rw_number_kind;

typedef struct rw_uniform_info {
    const char *name;
    rw_number_kind kind;
    size_t count;     // of components
    double values[4]; // the first of them
    // What an #iUniform line says of its control. The step is 0 if it gives none.
    bool has_range, is_colour;
    float lowest, highest, step;
    RW_RESERVED(2);
} rw_uniform_info;

// The shader's own uniforms, in all the passes that are run. False past the last one.
RW_API bool rw_renderer_uniform(const rw_renderer *renderer, size_t index,
                                rw_uniform_info *uniform);

// The same for the constants that an rw_setting can change, with the values that they have.
RW_API bool rw_renderer_constant(const rw_renderer *renderer, size_t index,
                                 rw_uniform_info *constant);

// Changes the size and the samples, with no compiling. Refuses another size if there are buffers.
RW_API bool rw_renderer_reshape(rw_renderer *renderer, uint32_t width, uint32_t height,
                                uint32_t samples, rw_log *log);

// As rw_budget_cancel, but for this renderer only. Alone of these functions, any thread may call
// it.
RW_API void rw_renderer_cancel(rw_renderer *renderer);

// Hashes of all that decides the pictures, but for the device. Paths and line ends do not count.
// They stay the same from release to release, unless a wrong picture has been corrected.
typedef struct rw_fingerprint {
    char shader[33]; // its text and its media
    char settings[33];
} rw_fingerprint;

RW_API bool rw_renderer_fingerprint(const rw_renderer *renderer, rw_fingerprint *fingerprint,
                                    rw_log *log);

// In pixels from the bottom left.
typedef struct rw_mouse {
    bool is_known;
    bool is_down;
    double x, y;
    double press_x, press_y;
    int32_t press_frame;
} rw_mouse;

typedef struct rw_frame {
    int32_t number;
    double time;
    rw_mouse mouse;
    // For a live picture. Where set, these take the place of what the renderer was made with.
    double rate; // frames a second
    const rw_key *keys;
    size_t key_count;
    const rw_camera *camera;
    RW_RESERVED(8);
} rw_frame;

// The frame with that number, at the time that the renderer's start and rate give it.
RW_API rw_frame rw_renderer_frame(const rw_renderer *renderer, int32_t number);

// False unless the shader `has_camera`.
RW_API bool rw_renderer_camera(rw_renderer *renderer, const rw_frame *frame, rw_camera *camera);

// Whole rows of a picture, from the top down, with nothing between them. They are either pixels or
// colours, and the other pointer is NULL.
typedef struct rw_rows {
    rw_pixel *pixels;
    rw_colour *colours;
    uint32_t first; // counted from the top
    uint32_t count;
} rw_rows;

// Runs the buffers up to a frame. Drawing does that too, but in one call however far it is.
RW_API bool rw_renderer_advance(rw_renderer *renderer, const rw_frame *frame, rw_log *log);

// Draws some rows of a frame, after the frames before it if the shader has feedback.
// They come out the same however the picture is divided.
RW_API bool rw_renderer_draw(rw_renderer *renderer, const rw_frame *frame, rw_rows rows,
                             rw_log *log);

// For each pixel of some rows of a scene, the distance along the ray through its middle, which is
// infinite where that meets nothing.
RW_API bool rw_renderer_measure_depth(rw_renderer *renderer, const rw_frame *frame, uint32_t first,
                                      uint32_t count, float *depths, rw_log *log);

// Draws in two steps, into the renderer's own memory, which saves a GPU a copy. The pixels of
// one drawing travel from the GPU while the next is started, up to RW_MOST_STARTED. Collecting
// gives the oldest, whose pixels stay until the next start.
RW_API bool rw_renderer_start(rw_renderer *renderer, const rw_frame *frame, uint32_t first,
                              uint32_t count, rw_log *log);
RW_API bool rw_renderer_collect(rw_renderer *renderer, rw_rows *rows, rw_log *log);

// Mixes a share of some other rows, of the same kind and size, into these, in linear light.
RW_API void rw_rows_blend(rw_rows rows, rw_rows other, uint32_t width, double share);

typedef struct rw_sample {
    float left, right;
} rw_sample;

// Runs a renderer of the Sound pass, for the samples from `first` on.
RW_API bool rw_renderer_play(rw_renderer *renderer, uint32_t first, uint32_t count,
                             rw_sample *samples, rw_log *log);

#endif
