#include "base/hosts.h"

static const rw_sampler linear_repeating = {.filter = RW_FILTER_LINEAR, .repeats = true};

static const rw_host_sampler web_samplers[] = {{.pattern = "*buf*", .feed = RW_FEED_PREVIOUS_FRAME},
                                               {.pattern = "b", .feed = RW_FEED_PREVIOUS_FRAME},
                                               {0}};

static const rw_host_pass twigl_passes[] = {{.kind = RW_HOST_SECOND_OUTPUT,
                                             .sign = "o0 o1 outColor0 outColor1",
                                             .samplers = "b1 backbuffer1",
                                             .image_samplers = "b0 backbuffer0"},
                                            {0}};

static const rw_host_sampler glslviewer_samplers[] = {
    {.pattern = "u_scene*", .feed = RW_FEED_MESH},
    {.pattern = "u_*ShadowMap", .feed = RW_FEED_MESH},
    {.pattern = "u_tex*", .feed = RW_FEED_MUSIC, .form = RW_FORM_SCOPE},
    {.pattern = "*buf*", .feed = RW_FEED_PREVIOUS_FRAME},
    {0}};

static const rw_host_pass glslviewer_passes[] = {
    {.kind = RW_HOST_BUFFER, .sign = "BUFFER_%u", .samplers = "u_buffer%u"},
    {.kind = RW_HOST_BUFFER, .sign = "DOUBLE_BUFFER_%u", .samplers = "u_doubleBuffer%u"},
    {.kind = RW_HOST_PYRAMID,
     .sign = "PYRAMID_%u",
     .samplers = "u_pyramid%u",
     .filter = "PYRAMID_ALGORITHM",
     .usual_filter = "passes/pyramid.glsl"},
    {.kind = RW_HOST_FLOOD,
     .sign = "FLOOD_%u",
     .samplers = "u_flood%u",
     .filter = "FLOOD_ALGORITHM",
     .usual_filter = "passes/flood.glsl"},
    {.kind = RW_HOST_POSTPROCESSED, .sign = "POSTPROCESSING", .samplers = "u_scene"},
    {0}};

// It takes its field of 45 as radians, which comes to this many degrees.
static const rw_camera glslviewer_camera = {.eye.z = 2, .fov = 58.3100780887};

static const rw_host_sampler vscode_samplers[] = {
    {.pattern = "iKeyboard", .feed = RW_FEED_KEYBOARD, .form = RW_FORM_RELEASES}, {0}};

static const rw_camera vscode_camera = {.target.z = -1, .fov = 40};

#define BONZOMATIC_PICTURE(sampler, path, kind, side, ...)                                         \
    {                                                                                              \
        .pattern = (sampler), .feed = RW_FEED_PICTURE, .picture = &(const rw_stock) {              \
            (sampler), (path), RW_INPUT_PICTURE, RW_STOCK_##kind, (side), (side), 3, {             \
                __VA_ARGS__                                                                        \
            }                                                                                      \
        }                                                                                          \
    }

// Parties add their own logos, under names like those of the six that come with it.
static const rw_host_sampler bonzomatic_samplers[] = {
    {.pattern = "texFFT", .feed = RW_FEED_MUSIC, .form = RW_FORM_SPECTRUM},
    {.pattern = "texFFTSmoothed", .feed = RW_FEED_MUSIC, .form = RW_FORM_SMOOTHED},
    {.pattern = "texFFTIntegrated", .feed = RW_FEED_MUSIC, .form = RW_FORM_INTEGRATED},
    {.pattern = "texPreviousFrame", .feed = RW_FEED_PREVIOUS_FRAME},
    BONZOMATIC_PICTURE("texChecker", "textures/checker.png", CHECKER, 256, 153, 144, 141),
    BONZOMATIC_PICTURE("texNoise", "textures/noise.png", PHOTO, 512, 128, 128, 128),
    BONZOMATIC_PICTURE("texTex1", "textures/tex1.jpg", PHOTO, 1024, 160, 122, 98),
    BONZOMATIC_PICTURE("texTex2", "textures/tex2.jpg", PHOTO, 1024, 133, 122, 112),
    BONZOMATIC_PICTURE("texTex3", "textures/tex3.jpg", PHOTO, 1024, 119, 99, 78),
    BONZOMATIC_PICTURE("texTex4", "textures/tex4.jpg", PHOTO, 1024, 127, 128, 222),
    BONZOMATIC_PICTURE("tex*", NULL, CHECKER, 256, 128, 128, 128),
    {.pattern = "*buf*", .feed = RW_FEED_PREVIOUS_FRAME},
    {0}};

static const rw_host hosts[] = {
    [RW_DIALECT_AUTO] = {.name = "auto"},
    [RW_DIALECT_SHADERTOY] = {.name = "shadertoy",
                              .wrapper = "dialects/shadertoy.glsl",
                              .is_webgl2 = true,
                              .has_tabs = true},
    [RW_DIALECT_SANDBOX] = {.name = "sandbox",
                            .wrapper = "dialects/sandbox.glsl",
                            .signs = "time resolution surfacePosition iTime iResolution",
                            .samplers = web_samplers,
                            .precision = RW_PRECISION_BYTE,
                            .falls_back = true},
    [RW_DIALECT_WGLD] = {.name = "wgld",
                         .wrapper = "dialects/wgld.glsl",
                         .signs = "vec2:r outColor0+outColor1 resolution+backbuffer+outColor",
                         .samplers = web_samplers,
                         .passes = twigl_passes,
                         .previous_frame.filter = RW_FILTER_LINEAR,
                         .buffer.filter = RW_FILTER_LINEAR,
                         .falls_back = true},
    [RW_DIALECT_GLSLVIEWER] =
        {.name = "glslviewer",
         .wrapper = "dialects/glslviewer.glsl",
         .signs = "u_resolution u_time u_mouse",
         .hints = "u_tex0 u_buffer0 u_doubleBuffer0 u_camera u_frame u_delta u_date u_light "
                  "u_normalMatrix v_texcoord #MODEL_VERTEX_NORMAL "
                  "#GLSLVIEWER #PLATFORM_LINUX #PLATFORM_OSX #PLATFORM_RPI #PLATFORM_WEBGL",
         .macros = "GLSLVIEWER PLATFORM_LINUX MODEL_VERTEX_TEXCOORD",
         .samplers = glslviewer_samplers,
         .passes = glslviewer_passes,
         .precision = RW_PRECISION_BYTE,
         .buffer = {.filter = RW_FILTER_LINEAR, .repeats = true},
         .reads_comments = true,
         .mesh_input = "v_normal",
         .picture = &linear_repeating,
         .camera = &glslviewer_camera},
    [RW_DIALECT_TWIGL] = {.name = "twigl",
                          .wrapper = "dialects/twigl.glsl",
                          .is_webgl2 = true,
                          .may_be_bare = true,
                          .own_samplers = "b=b b0=b0 b1=b1",
                          .samplers = web_samplers,
                          .passes = twigl_passes,
                          .previous_frame.filter = RW_FILTER_LINEAR,
                          .buffer.filter = RW_FILTER_LINEAR,
                          .falls_back = true},
    [RW_DIALECT_VSCODE] =
        {.name = "vscode",
         .wrapper = "dialects/vscode.glsl",
         .own_names = "iMouseButton iViewMatrix iGlobalFrame GLSL_FRAGCOLOR iChannel4 iChannel5 "
                      "iChannel6 iChannel7 iChannel8 iChannel9",
         .is_webgl2 = true,
         .has_tabs = true,
         .own_samplers = "iKeyboard=iKeyboard,isKeyDown,isKeyPressed,isKeyToggled,isKeyReleased",
         .samplers = vscode_samplers,
         .picture = &linear_repeating,
         .camera = &vscode_camera},
    [RW_DIALECT_BONZOMATIC] = {.name = "bonzomatic",
                               .wrapper = "dialects/bonzomatic.glsl",
                               .signs = "fGlobalTime v2Resolution texFFT",
                               .hints = "texPreviousFrame texNoise computeTex",
                               .is_desktop = true,
                               .samplers = bonzomatic_samplers,
                               .precision = RW_PRECISION_BYTE,
                               .previous_frame = {.filter = RW_FILTER_LINEAR,
                                                  .repeats = true,
                                                  .is_opaque = true},
                               .picture = &linear_repeating,
                               .keeps_top_first = true,
                               .decodes_srgb = true,
                               .filters_exactly = true},
    [RW_DIALECT_DESKTOP] = {.name = "desktop",
                            .wrapper = "dialects/sandbox.glsl",
                            .is_desktop = true,
                            .samplers = web_samplers,
                            .precision = RW_PRECISION_BYTE,
                            .falls_back = true},
};

const rw_host *rw_host_of(rw_dialect dialect) {
    return (size_t)dialect < G_N_ELEMENTS(hosts) ? &hosts[dialect] : NULL;
}

const char *rw_dialect_name(rw_dialect dialect) {
    return rw_host_of(dialect) ? hosts[dialect].name : NULL;
}
