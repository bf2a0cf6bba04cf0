#include "scene/options.h"

#include "base/float_mode.h"

#include <math.h>
#include <string.h>

// What a float can hold, with room to square it.
#define HUGE_NUMBER 1e15

enum {
    LAMP_NUMBERS = 7
};

typedef enum {
    FLAG,
    TEXT,
    PLAIN_NUMBER, // whose zero is its default
    NUMBER,
    COUNT,
    VECTOR,
    SHADE,
    LAMP
} value_kind;

typedef struct {
    const char *name;
    value_kind kind;
    size_t offset;
    double lowest, highest;
    const char *takes;
    const char *rivals; // settings that put this one out of force, if an option gives them
} setting;

#define AT(field) offsetof(rw_scene_options, field)
#define ANY -INFINITY, INFINITY
#define PLACE ANY, "X,Y,Z, three numbers"
#define LIGHT 0, HUGE_NUMBER, "R,G,B, three numbers of 0 or more"
#define COLOUR 0, 1, "R,G,B, three numbers from 0 to 1"

// A name that has two rows takes the first that fits.
static const setting settings[] = {
    {"shade", SHADE, AT(desc.shade), ANY, NULL, ""},
    {"eye", VECTOR, AT(desc.eye), PLACE, " camera "},
    {"target", VECTOR, AT(desc.target), PLACE, " camera "},
    {"up", VECTOR, AT(desc.up), PLACE, ""},
    {"fov", NUMBER, AT(desc.fov), ANY, "an angle in degrees", " zoom "},
    {"zoom", NUMBER, AT(desc.zoom), ANY, "a number", " fov "},
    {"camera", TEXT, AT(desc.camera_path), ANY, "a file of key frames", " eye target "},
    {"ortho", FLAG, AT(desc.is_orthographic), ANY, "no value", " panorama "},
    {"orbit", PLAIN_NUMBER, AT(desc.orbit), ANY, "degrees a second", ""},
    {"light", VECTOR, AT(desc.light), PLACE, ""},
    {"step-scale", PLAIN_NUMBER, AT(desc.step_scale), DBL_MIN, INFINITY, "a factor above 0", ""},

    {"lamp", LAMP, AT(look.lamps), -HUGE_NUMBER, HUGE_NUMBER,
     "X,Y,Z,RADIUS,R,G,B, with a radius above 0 and no negative light, for at most 64 lamps", ""},
    {"sun", VECTOR, AT(look.sun_colour), LIGHT, ""},
    {"sun-size", NUMBER, AT(look.sun_size), 0.1, 120, "degrees, from 0.1 to 120", ""},
    {"background", VECTOR, AT(look.background), 0, HUGE_NUMBER,
     "R,G,B, three numbers of 0 or more, or the file of a panorama", " background "},
    {"background", TEXT, AT(look.background_path), ANY, "the file of a panorama", " background "},
    {"floor", FLAG, AT(look.has_floor), ANY, "a height, or no value", " floor "},
    {"floor", NUMBER, AT(look.floor_height), -HUGE_NUMBER, HUGE_NUMBER, "a height", " floor "},
    {"floor-colour", VECTOR, AT(look.floor_colour), COLOUR, ""},
    {"aperture", NUMBER, AT(look.aperture), 0, HUGE_NUMBER, "a diameter of 0 or more", ""},
    {"focus", NUMBER, AT(look.focus), 1 / HUGE_NUMBER, HUGE_NUMBER, "a distance above 0", ""},
    {"exposure", NUMBER, AT(look.exposure), -30, 30, "stops, from -30 to 30", ""},
    {"haze", NUMBER, AT(look.haze), 0, HUGE_NUMBER, "a density of 0 or more", ""},
    {"density", TEXT, AT(look.density), ANY, "the name of a function", ""},
    {"fog-colour", VECTOR, AT(look.fog_colour), COLOUR, ""},
    {"anisotropy", NUMBER, AT(look.anisotropy), -0.95, 0.95, "a number from -0.95 to 0.95", ""},
    {"bounces", COUNT, AT(look.bounces), 1, RW_MAX_BOUNCES, "a whole number from 1 to 1024", ""},
    {"panorama", FLAG, AT(look.is_panoramic), ANY, "no value", " ortho "},
    {"denoise", FLAG, AT(look.is_denoised), ANY, "no value", ""},
    {"no-pragmas", FLAG, AT(look.ignores_pragmas), ANY, "no value", ""},
};

#define EACH_SETTING(row)                                                                          \
    for (const setting *(row) = settings; (row) < settings + G_N_ELEMENTS(settings); (row)++)

typedef union {
    bool flag;
    const char *text;
    double plain;
    const double *numbers; // a vector's are its three members
    uint32_t count;
    rw_shade shade;
} value;

static size_t size_of(value_kind kind) {
    switch (kind) {
    case FLAG:
        return sizeof(bool);
    case COUNT:
    case SHADE:
        return sizeof(uint32_t);
    default:
        return kind == PLAIN_NUMBER ? sizeof(double) : sizeof(const double *);
    }
}

static value get(const rw_scene_options *options, const setting *row) {
    value found = {.plain = 0};
    memcpy(&found, (const char *)options + row->offset, size_of(row->kind));
    return found;
}

static void put(rw_scene_options *options, const setting *row, value given) {
    memcpy((char *)options + row->offset, &given, size_of(row->kind));
}

static bool is_set(const rw_scene_options *options, const setting *row) {
    switch (row->kind) {
    case FLAG:
        return get(options, row).flag;
    case SHADE:
        return options->desc.shade || options->look.has_shade;
    case LAMP:
        return options->look.lamp_count;
    case COUNT:
        return get(options, row).count;
    case PLAIN_NUMBER:
        return get(options, row).plain != 0;
    default:
        return get(options, row).numbers;
    }
}

// That its pointer leads to.
static size_t count_numbers(const rw_scene_options *options, const setting *row) {
    if (!is_set(options, row)) {
        return 0;
    }
    if (row->kind == LAMP) {
        return LAMP_NUMBERS * options->look.lamp_count;
    }
    return row->kind == VECTOR ? 3 : row->kind == NUMBER;
}

static bool are_within(const setting *row, const double *numbers, size_t count) {
    bool fits = count <= (size_t)LAMP_NUMBERS * RW_MAX_LAMPS && (numbers || !count);
    for (size_t i = 0; fits && i < count; i++) {
        size_t place = row->kind == LAMP ? i % LAMP_NUMBERS : 0;
        double lowest = place < 3 ? row->lowest : 0;
        lowest = place == 3 ? 1 / HUGE_NUMBER : lowest;
        fits = isfinite(numbers[i]) && numbers[i] >= lowest && numbers[i] <= row->highest;
    }
    return fits;
}

// With commas between them. Gives how many there are, or 0 if one is not a number.
static size_t read_numbers(const char *text, double numbers[LAMP_NUMBERS + 1]) {
    g_auto(GStrv) items = g_strsplit(text, ",", LAMP_NUMBERS + 1);
    size_t count = 0;
    for (; items[count]; count++) {
        char *end = NULL;
        numbers[count] = g_ascii_strtod(g_strstrip(items[count]), &end);
        if (end == items[count] || *end) {
            return 0;
        }
    }
    return count;
}

static const char *put_shade(rw_scene_options *options, const char *text) {

    rw_suggestion nearest = {.word = text};
    const char *all = "";
    for (rw_shade shade = 0; rw_shade_name(shade); shade++) {
        if (g_ascii_strcasecmp(rw_shade_name(shade), text) == 0) {
            options->desc.shade = shade;
            options->look.has_shade = true;
            return NULL;
        }
        rw_suggestion_offer(&nearest, rw_shade_name(shade));
        all =
            rw_arena_printf(options->arena, "%s%s%s", all, shade ? ", " : "", rw_shade_name(shade));
    }
    return nearest.best ? rw_arena_printf(options->arena, "did you mean '%s'?", nearest.best)
                        : rw_arena_printf(options->arena, "it takes one of %s", all);
}

static bool add_lamp(rw_scene_options *options, const double *numbers) {
    rw_look *look = &options->look;
    if (look->lamp_count == RW_MAX_LAMPS) {
        return false;
    }
    rw_lamp *lamps =
        look->lamps ? (rw_lamp *)look->lamps : RW_NEW_ARRAY(options->arena, rw_lamp, RW_MAX_LAMPS);
    memcpy(&lamps[look->lamp_count++], numbers, sizeof *lamps);
    look->lamps = lamps;
    return true;
}

static bool read_value(rw_scene_options *options, const setting *row, const char *text) {
    double numbers[LAMP_NUMBERS + 1] = {0};
    size_t count = read_numbers(text, numbers);
    size_t wanted = row->kind == VECTOR ? 3 : 1;
    wanted = row->kind == LAMP ? LAMP_NUMBERS : wanted;
    value given = {.flag = true};
    bool fits = count == wanted && are_within(row, numbers, count);
    if (row->kind == FLAG) {
        fits = !*text;
    } else if (row->kind == TEXT) {
        // What could also be a colour is a file only if it is no list of numbers.
        fits = *text && !(count && row->offset == AT(look.background_path));
        given.text = rw_arena_copy_text(options->arena, text);
    } else if (row->kind == LAMP) {
        return fits && add_lamp(options, numbers);
    } else if (row->kind == COUNT) {
        fits = fits && numbers[0] == floor(numbers[0]);
        given.count = fits ? (uint32_t)numbers[0] : 0;
    } else if (row->kind == PLAIN_NUMBER) {
        given.plain = numbers[0];
        options->look.has_orbit |= fits && row->offset == AT(desc.orbit);
    } else {
        given.numbers = rw_arena_copy(options->arena, numbers, sizeof numbers);
    }
    EACH_SETTING (other) {
        if (fits && g_str_equal(other->name, row->name)) {
            put(options, other, other == row ? given : (value){.plain = 0});
        }
    }
    return fits;
}

const char *rw_put_option(rw_scene_options *options, const char *name, const char *text) {
    const char *takes = NULL;
    EACH_SETTING (row) {
        if (g_str_equal(row->name, name) && row->kind == SHADE) {
            return put_shade(options, text);
        }
        if (g_str_equal(row->name, name) && read_value(options, row, text)) {
            return NULL;
        }
        takes = !takes && g_str_equal(row->name, name) ? row->takes : takes;
    }
    return rw_arena_printf(options->arena, "it takes %s", takes);
}

rw_option_form rw_form_of_option(const char *name) {
    rw_option_form form = RW_OPTION_UNKNOWN;
    EACH_SETTING (row) {
        if (g_str_equal(row->name, name)) {
            form = form == RW_OPTION_FLAG ? RW_OPTION_MAYBE_NUMBER : RW_OPTION_VALUE;
            form = row->kind == FLAG ? RW_OPTION_FLAG : form;
        }
    }
    return form;
}

void rw_offer_options(rw_suggestion *nearest) {
    EACH_SETTING (row) {
        rw_suggestion_offer(nearest, row->name);
    }
}

static rw_scene_options flatten(rw_scene_desc desc) {
    return (rw_scene_options){.desc = desc, .look = desc.look ? *desc.look : (rw_look){0}};
}

static rw_scene_desc unflatten(rw_arena *arena, const rw_scene_options *options) {
    rw_scene_desc desc = options->desc;
    desc.look = rw_arena_copy(arena, &options->look, sizeof options->look);
    return desc;
}

rw_scene_desc rw_copy_scene(rw_arena *arena, rw_scene_desc desc) {
    rw_scene_options copy = flatten(desc);
    copy.desc.markers = rw_arena_copy(arena, desc.markers, desc.marker_count * sizeof(rw_marker));
    EACH_SETTING (row) {
        value own = get(&copy, row);
        size_t size = count_numbers(&copy, row) * sizeof(double);
        if (row->kind == TEXT) {
            put(&copy, row, (value){.text = rw_arena_copy_text(arena, own.text)});
        } else if (size) {
            put(&copy, row, (value){.numbers = rw_arena_copy(arena, own.numbers, size)});
        }
    }
    return unflatten(arena, &copy);
}

static bool is_overridden(const rw_scene_options *given, const setting *row) {
    bool is_given = is_set(given, row) || (row->offset == AT(desc.orbit) && given->look.has_orbit);
    EACH_SETTING (other) {
        g_autofree char *word = g_strconcat(" ", other->name, " ", NULL);
        is_given |= strstr(row->rivals, word) && is_set(given, other);
    }
    return is_given;
}

rw_scene_desc rw_merge_scenes(rw_arena *arena, rw_scene_desc given,
                              const rw_scene_options *stated) {
    const rw_scene_options first = flatten(given);
    rw_scene_options merged = first;
    EACH_SETTING (row) {
        if (!is_overridden(&first, row)) {
            put(&merged, row, get(stated, row));
        }
    }
    merged.look.lamp_count =
        first.look.lamp_count ? first.look.lamp_count : stated->look.lamp_count;
    return unflatten(arena, &merged);
}

static bool is_of_look(const setting *row) {
    return row->offset >= AT(look) && row->offset != AT(look.ignores_pragmas);
}

bool rw_check_look(const rw_look *look, rw_log *log) {
    const rw_scene_options options = flatten((rw_scene_desc){.look = look});
    EACH_SETTING (row) {
        value own = get(&options, row);
        size_t count = count_numbers(&options, row);
        if (row->kind == COUNT ? own.count > row->highest
                               : count && !are_within(row, own.numbers, count)) {
            rw_log_error(log, RW_CODE_USAGE, NULL, "`%s` takes %s", row->name, row->takes);
            return false;
        }
    }
    return true;
}

void rw_spell_look(GString *text, const rw_look *look) {
    const rw_scene_options options = flatten((rw_scene_desc){.look = look});
    EACH_SETTING (row) {
        if (!is_of_look(row) || !is_set(&options, row)) {
            continue;
        }
        value own = get(&options, row);
        g_string_append_printf(text, "%s %u %s", row->name, row->kind == COUNT ? own.count : 0,
                               row->offset == AT(look.density) ? own.text : "");
        for (size_t i = 0; i < count_numbers(&options, row); i++) {
            char digits[G_ASCII_DTOSTR_BUF_SIZE];
            g_string_append_printf(text, " %s",
                                   g_ascii_dtostr(digits, sizeof digits, own.numbers[i]));
        }
        g_string_append_c(text, '\n');
    }
}

bool rw_is_look_asked_for(const rw_look *look) {
    g_autoptr(GString) text = g_string_new(NULL);
    rw_spell_look(text, look);
    return text->len > 0;
}

rw_scene_options *rw_scene_options_create(void) {
    rw_arena *arena = rw_arena_create();
    rw_scene_options *options = RW_NEW(arena, rw_scene_options);
    options->arena = arena;
    return options;
}

void rw_scene_options_destroy(rw_scene_options *options) {
    if (options) {
        rw_arena_destroy(options->arena);
    }
}

bool rw_scene_options_set(rw_scene_options *options, const char *name, const char *text,
                          rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(options, log) || !RW_IS_GIVEN(name, log)) {
        return false;
    }
    if (!rw_form_of_option(name)) {
        rw_suggestion nearest = {.word = name};
        rw_offer_options(&nearest);
        rw_log_error(log, RW_CODE_USAGE, NULL, "a scene has no setting '%s'%s", name,
                     rw_suggestion_text(options->arena, &nearest));
        return false;
    }
    text = text ? text : "";
    const char *advice = rw_put_option(options, name, text);
    if (advice) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "`%s` cannot be '%s'; %s", name, text, advice);
    }
    return !advice;
}

rw_scene_desc rw_scene_options_describe(const rw_scene_options *options) {
    rw_scene_desc desc = options->desc;
    desc.look = &options->look;
    return desc;
}
