#include "front/look.h"

#include "base/geometry.h"

#include <string.h>

// The studio's sun is this much brighter than the matte surface that it lights.
#define SUN_ON_MATTE 0.6

static const rw_vector usual_sun = {2.5, 2.2, 1.85};
static const double usual_sun_radius = 0.09;
static const rw_vector usual_floor = {0.5, 0.5, 0.5};
static const rw_vector white = {1, 1, 1};

// The shortest text that gives the same float.
static void write_float(GString *text, double number) {
    static const char *const formats[] = {"%.6g", "%.7g", "%.8g", "%.9g"};
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(digits, sizeof digits, formats[i], (float)number);
        if ((float)g_ascii_strtod(digits, NULL) == (float)number) {
            break;
        }
    }
    g_string_append_printf(text, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static void write_vector(GString *text, rw_vector vector, const double *fourth) {
    const double numbers[] = {vector.x, vector.y, vector.z, fourth ? *fourth : 0};
    g_string_append(text, fourth ? "vec4(" : "vec3(");
    for (size_t i = 0; i < 3U + (fourth != NULL); i++) {
        write_float(g_string_append(text, i ? ", " : ""), numbers[i]);
    }
    g_string_append_c(text, ')');
}

static void declare_float(GString *text, const char *name, double number) {
    g_string_append_printf(text, "const float %s = ", name);
    write_float(text, number);
    g_string_append(text, ";\n");
}

static void declare_colour(GString *text, const char *name, const rw_vector *given,
                           rw_vector usual) {
    g_string_append_printf(text, "const vec3 %s = ", name);
    write_vector(text, given ? *given : usual, NULL);
    g_string_append(text, ";\n");
}

static void define(GString *text, const char *name, size_t number) {
    g_string_append_printf(text, "#define %s %zu\n", name, number);
}

static void write_lamps(GString *text, const rw_look *look) {
    define(text, "RW_LAMPS", look->lamp_count);
    for (int part = 0; look->lamp_count && part < 2; part++) {
        g_string_append(text, part ? "const vec3 RW_LAMP_COLOURS[] = vec3[]("
                                   : "const vec4 RW_LAMP_BALLS[] = vec4[](");
        for (const rw_lamp *lamp = look->lamps; lamp < look->lamps + look->lamp_count; lamp++) {
            write_vector(g_string_append(text, lamp > look->lamps ? ", " : ""),
                         part ? lamp->colour : lamp->place, part ? NULL : &lamp->radius);
        }
        g_string_append(text, ");\n");
    }
}

static void write_sky(GString *text, const rw_look *look, bool has_light) {
    bool has_background = look->background || look->background_path;
    rw_vector sun = look->sun_colour ? rw_scale(*look->sun_colour, 1 / SUN_ON_MATTE) : usual_sun;
    bool has_sun =
        rw_length(sun) > 0 && (!has_background || has_light || look->sun_colour || look->sun_size);
    g_string_append(text, "#define RW_PLAIN 1\n#define RW_PICTURED 2\n");
    define(text, "RW_BACKGROUND", look->background_path ? 2 : has_background);
    declare_colour(text, "RW_BACKGROUND_COLOUR", look->background, white);
    define(text, "RW_HAS_SUN", has_sun);
    declare_colour(text, "RW_SUN", has_sun ? &sun : NULL, (rw_vector){0});
    declare_float(text, "RW_SUN_RADIUS",
                  look->sun_size ? rw_radians(*look->sun_size) / 2 : usual_sun_radius);
}

static void write_camera(GString *text, const rw_look *look) {
    define(text, "RW_PANORAMIC", look->is_panoramic);
    define(text, "RW_LENS", look->aperture && *look->aperture > 0 && !look->is_panoramic);
    declare_float(text, "RW_LENS_RADIUS", look->aperture ? *look->aperture / 2 : 0);
    declare_float(text, "RW_FOCUS_DISTANCE", look->focus ? *look->focus : 0);
    g_string_append_printf(text, "#define RW_FOCUS %s\n",
                           look->focus ? "RW_FOCUS_DISTANCE" : "rw_focus");
    declare_float(text, "RW_EXPOSURE", look->exposure ? exp2(*look->exposure) : 1);
}

void rw_write_look(GString *text, const rw_front_desc *desc) {
    const rw_look *look = desc->look ? desc->look : &(rw_look){0};
    define(text, "RW_ALPHA", desc->keeps_alpha);
    define(text, "RW_BOUNCES", look->bounces ? look->bounces : RW_MAX_BOUNCES);
    write_lamps(text, look);
    write_sky(text, look, desc->has_light);
    write_camera(text, look);
    define(text, "RW_FLOOR", look->has_floor || look->floor_height || look->floor_colour);
    declare_colour(text, "RW_FLOOR_COLOUR", look->floor_colour, usual_floor);
    define(text, "RW_HAZE", look->haze != NULL);
    declare_float(text, "RW_HAZE_DENSITY", look->haze ? *look->haze : 0);
    define(text, "RW_FOG", look->density != NULL);
    declare_colour(text, "RW_FOG_COLOUR", look->fog_colour, white);
    declare_float(text, "RW_ANISOTROPY", look->anisotropy ? *look->anisotropy : 0);
}
