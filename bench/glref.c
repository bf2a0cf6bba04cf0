// The yardstick: draws a Shadertoy shader through the system's OpenGL driver, with no display, and
// prints its times as `raywalk bench --json` does.
//
//     glref SHADER WIDTH HEIGHT TIME RUNS OUT.png
//
// A folder's image.glsl has on its first channel the folder's buffer-a.glsl, which also reads
// itself there, or else its noise.png. Both are sampled as the site does by default. With
// GLREF_COMPUTE set, the passes run as compute shaders.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl31.h>
#include <glib.h>
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SHADER = 1,
    WIDTH,
    HEIGHT,
    TIME,
    RUNS,
    PICTURE,
    ARGUMENT_COUNT
};

static const char header[] =
    "precision highp float;\n"
    "precision highp int;\n"
    "#define HW_PERFORMANCE 1\n"
    "uniform vec3 iResolution, iChannelResolution[4];\n"
    "uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];\n"
    "uniform int iFrame;\n"
    "uniform vec4 iMouse, iDate;\n"
    "uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;\n"
    "#line 1\n";
static const char fragment_main[] = "\nout vec4 glref_colour;\n"
                                    "void main() {\n"
                                    "    glref_colour = vec4(0);\n"
                                    "    mainImage(glref_colour, gl_FragCoord.xy);\n"
                                    "    glref_colour.a = GLREF_ALPHA(glref_colour.a);\n"
                                    "}\n";
static const char compute_main[] =
    "\nlayout(local_size_x = 8, local_size_y = 8) in;\n"
    "layout(GLREF_FORMAT, binding = 0) writeonly uniform highp image2D glref_target;\n"
    "void main() {\n"
    "    vec4 colour = vec4(0);\n"
    "    mainImage(colour, vec2(gl_GlobalInvocationID.xy) + 0.5);\n"
    "    colour.a = GLREF_ALPHA(colour.a);\n"
    "    imageStore(glref_target, ivec2(gl_GlobalInvocationID.xy), colour);\n"
    "}\n";
static const char for_image[] = "#define GLREF_FORMAT rgba8\n#define GLREF_ALPHA(a) 1.0\n";
static const char for_buffer[] = "#define GLREF_FORMAT rgba32f\n#define GLREF_ALPHA(a) a\n";
static const char vertex_shader[] =
    "#version 300 es\n"
    "void main() {\n"
    "    gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1);\n"
    "}\n";

static _Noreturn void give_up(const char *why) {
    (void)fprintf(stderr, "glref: %s\n", why);
    exit(EXIT_FAILURE);
}

static bool computes(void) {
    return g_getenv("GLREF_COMPUTE") != NULL;
}

static double now_ms(void) {
    return (double)g_get_monotonic_time() / 1000;
}

static int ascending(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

static double median(double *times, size_t count) {
    qsort(times, count, sizeof *times, ascending);
    return times[count / 2];
}

// A desktop context takes GLSL ES too, and every build of Mesa has one.
static void open_context(void) {
    PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (!list || !list(G_N_ELEMENTS(devices), devices, &count) || !count) {
        give_up("there is no EGL device");
    }
    // Mesa lists its software last.
    EGLDisplay display = eglGetPlatformDisplay(
        EGL_PLATFORM_DEVICE_EXT, devices[g_getenv("LIBGL_ALWAYS_SOFTWARE") ? count - 1 : 0], NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        give_up("there is no EGL display");
    }
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        give_up("there is no OpenGL context");
    }
}

static void attach(GLuint program, GLenum stage, const char *const *parts, GLsizei count) {
    GLuint shader = glCreateShader(stage);
    GLint is_compiled = 0;
    char log[2048] = "";
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!is_compiled) {
        give_up(log);
    }
    glAttachShader(program, shader);
}

static GLuint make_program(const char *path, const char *macros, GLsizei width, GLsizei height) {
    g_autofree char *file = NULL;
    if (!g_file_get_contents(path, &file, NULL, NULL)) {
        give_up("cannot read the shader");
    }
    g_autoptr(GString) text = g_string_new(file);
    g_string_replace(text, "#iChannel", "//", 0);
    GLuint program = glCreateProgram();
    GLint is_linked = 0;
    if (computes()) {
        attach(program, GL_COMPUTE_SHADER,
               (const char *const[]){"#version 310 es\n", macros, header, text->str, compute_main},
               5);
    } else {
        attach(program, GL_VERTEX_SHADER, (const char *const[]){vertex_shader}, 1);
        attach(program, GL_FRAGMENT_SHADER,
               (const char *const[]){"#version 300 es\n", macros, header, text->str, fragment_main},
               5);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        give_up("the shader does not link");
    }
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "iResolution"), (float)width, (float)height, 1);

    glUniform1f(glGetUniformLocation(program, "iTimeDelta"), 1.0F / 60);
    glUniform1f(glGetUniformLocation(program, "iFrameRate"), 60);
    return program;
}

typedef struct {
    GLuint texture, framebuffer;
    GLenum format;
    GLsizei width, height;
} target;

// Leaves it bound.
static target make_target(GLenum format, GLsizei width, GLsizei height) {
    target made = {.format = format, .width = width, .height = height};
    glGenTextures(1, &made.texture);
    glBindTexture(GL_TEXTURE_2D, made.texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &made.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, made.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, made.texture, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    return made;
}

// No texture if there is no such file.
static GLuint load_picture(const char *path) {
    png_image picture = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&picture, path)) {
        return 0;
    }
    picture.format = PNG_FORMAT_RGBA;
    g_autofree uint8_t *pixels = g_malloc((size_t)picture.width * picture.height * 4);
    png_image_finish_read(&picture, NULL, pixels, -4 * (png_int_32)picture.width, NULL);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)picture.width, (GLsizei)picture.height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

static void draw(GLuint program, GLuint input, target output, float start, GLint frame) {
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "iTime"), start + (float)frame / 60);
    glUniform1i(glGetUniformLocation(program, "iFrame"), frame);
    glBindTexture(GL_TEXTURE_2D, input);
    glBindFramebuffer(GL_FRAMEBUFFER, output.framebuffer);
    if (computes()) {
        glBindImageTexture(0, output.texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, output.format);
        glDispatchCompute((GLuint)(output.width + 7) / 8, (GLuint)(output.height + 7) / 8, 1);
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
    } else {
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

// With a buffer each run is the next frame, and otherwise the same one.
static void time_frames(const char *shader, GLsizei width, GLsizei height, float start, GLint runs,
                        double *times, double *drawing_times, uint8_t *pixels) {
    double started = now_ms();
    g_autofree char *image_path = g_file_test(shader, G_FILE_TEST_IS_DIR)
                                      ? g_build_filename(shader, "image.glsl", NULL)
                                      : g_strdup(shader);
    g_autofree char *buffer_path = g_build_filename(shader, "buffer-a.glsl", NULL);
    g_autofree char *picture_path = g_build_filename(shader, "noise.png", NULL);
    GLuint image = make_program(image_path, for_image, width, height);
    GLuint buffer = g_file_test(buffer_path, G_FILE_TEST_EXISTS)
                        ? make_program(buffer_path, for_buffer, width, height)
                        : 0;
    GLuint input = load_picture(picture_path);
    target states[2] = {{0}};
    for (size_t i = 0; buffer && i < G_N_ELEMENTS(states); i++) {
        states[i] = make_target(GL_RGBA32F, width, height);
    }
    target screen = make_target(GL_RGBA8, width, height);
    GLuint vertices = 0;
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glViewport(0, 0, width, height);
    for (GLint run = 0; run <= runs; run++) {
        if (buffer) {
            draw(buffer, states[1 - run % 2].texture, states[run % 2], start, run);
            input = states[run % 2].texture;
        }
        draw(image, input, screen, start, buffer ? run : 0);
        glFinish();
        drawing_times[run] = now_ms() - started;
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        times[run] = now_ms() - started;
        started = now_ms();
    }
}

int main(int argc, char **argv) {
    if (argc != ARGUMENT_COUNT) {
        give_up("usage: glref SHADER WIDTH HEIGHT TIME RUNS OUT.png");
    }
    GLsizei width = (GLsizei)strtol(argv[WIDTH], NULL, 10);
    GLsizei height = (GLsizei)strtol(argv[HEIGHT], NULL, 10);
    size_t runs = strtoul(argv[RUNS], NULL, 10);
    g_autofree uint8_t *pixels = g_malloc((size_t)width * (size_t)height * 4);
    g_autofree double *times = g_new0(double, runs + 1);
    g_autofree double *drawing_times = g_new0(double, runs + 1);
    open_context();
    time_frames(argv[SHADER], width, height, strtof(argv[TIME], NULL), (GLint)runs, times,
                drawing_times, pixels);
    printf("{\"first_ms\": %.3f, \"frame_ms\": %.3f, \"draw_ms\": %.3f, \"description\": \"%s, "
           "%s\"}\n",
           times[0], runs ? median(times + 1, runs) : 0, runs ? median(drawing_times + 1, runs) : 0,
           glGetString(GL_RENDERER), glGetString(GL_VERSION));

    png_image picture = {.version = PNG_IMAGE_VERSION,
                         .width = (png_uint_32)width,
                         .height = (png_uint_32)height,
                         .format = PNG_FORMAT_RGBA,
                         .flags = PNG_IMAGE_FLAG_FAST};
    if (!png_image_write_to_file(&picture, argv[PICTURE], 0, pixels, -4 * width, NULL)) {
        give_up(picture.message);
    }
    return EXIT_SUCCESS;
}
