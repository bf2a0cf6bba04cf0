// The yardstick: draws a single-pass Shadertoy shader through the system's OpenGL driver, with no
// display, and prints its times as `raywalk bench --json` does.
//
//     glref SHADER WIDTH HEIGHT TIME RUNS OUT.png
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <glib.h>
#include <png.h>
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
    "#version 300 es\n"
    "precision highp float;\n"
    "precision highp int;\n"
    "#define HW_PERFORMANCE 1\n"
    "uniform vec3 iResolution, iChannelResolution[4];\n"
    "uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];\n"
    "uniform int iFrame;\n"
    "uniform vec4 iMouse, iDate;\n"
    "uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;\n"
    "#line 1\n";
static const char footer[] = "\nout vec4 glref_colour;\n"
                             "void main() {\n"
                             "    glref_colour = vec4(0);\n"
                             "    mainImage(glref_colour, gl_FragCoord.xy);\n"
                             "    glref_colour.a = 1.0;\n"
                             "}\n";
static const char vertex_shader[] =
    "#version 300 es\n"
    "void main() {\n"
    "    gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1);\n"
    "}\n";

static _Noreturn void give_up(const char *why) {
    (void)fprintf(stderr, "glref: %s\n", why);
    exit(EXIT_FAILURE);
}

static double now_ms(void) {
    return (double)g_get_monotonic_time() / 1000;
}

static int ascending(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

// A desktop context takes GLSL ES too, and every build of Mesa has one.
static void open_context(void) {
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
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

static void use_shader(const char *text, GLsizei width, GLsizei height, float time) {
    GLuint program = glCreateProgram();
    GLint is_linked = 0;
    attach(program, GL_VERTEX_SHADER, (const char *const[]){vertex_shader}, 1);
    attach(program, GL_FRAGMENT_SHADER, (const char *const[]){header, text, footer}, 3);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        give_up("the shader does not link");
    }
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "iResolution"), (float)width, (float)height, 1);
    glUniform1f(glGetUniformLocation(program, "iTime"), time);
    glUniform1f(glGetUniformLocation(program, "iTimeDelta"), 1.0F / 60);
    glUniform1f(glGetUniformLocation(program, "iFrameRate"), 60);
}

static void use_target(GLsizei width, GLsizei height) {
    GLuint vertices = 0;
    GLuint texture = 0;
    GLuint target = 0;
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, width, height);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glViewport(0, 0, width, height);
}

int main(int argc, char **argv) {
    g_autofree char *text = NULL;
    if (argc != ARGUMENT_COUNT || !g_file_get_contents(argv[SHADER], &text, NULL, NULL)) {
        give_up("usage: glref SHADER WIDTH HEIGHT TIME RUNS OUT.png");
    }
    GLsizei width = (GLsizei)strtol(argv[WIDTH], NULL, 10);
    GLsizei height = (GLsizei)strtol(argv[HEIGHT], NULL, 10);
    size_t runs = MAX(strtoul(argv[RUNS], NULL, 10), 1);
    g_autofree uint8_t *pixels = g_malloc((size_t)width * (size_t)height * 4);
    g_autofree double *times = g_new(double, runs + 1);
    open_context();

    double started = now_ms();
    use_shader(text, width, height, strtof(argv[TIME], NULL));
    use_target(width, height);
    for (size_t run = 0; run <= runs; run++) {
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        times[run] = now_ms() - started;
        started = now_ms();
    }
    qsort(times + 1, runs, sizeof *times, ascending);
    printf("{\"first_ms\": %.3f, \"frame_ms\": %.3f, \"description\": \"%s, %s\"}\n", times[0],
           times[1 + runs / 2], glGetString(GL_RENDERER), glGetString(GL_VERSION));

    png_image picture = {.version = PNG_IMAGE_VERSION,
                         .width = (png_uint_32)width,
                         .height = (png_uint_32)height,
                         .format = PNG_FORMAT_RGBA};
    if (!png_image_write_to_file(&picture, argv[PICTURE], 0, pixels, -4 * width, NULL)) {
        give_up(picture.message);
    }
    return EXIT_SUCCESS;
}
