#include "front/scene.h"

#include "front/callable.h"
#include "front/look.h"

static const char *const distance_names[] = {"map",      "distanceFunc", "sdf",     "scene",
                                             "sceneSDF", "DE",           "GetDist", NULL};

static const char *const shade_names[] = {
    [RW_SHADE_STUDIO] = "studio", [RW_SHADE_LAMBERT] = "lambert", [RW_SHADE_NORMALS] = "normals",
    [RW_SHADE_DEPTH] = "depth",   [RW_SHADE_STEPS] = "steps",     [RW_SHADE_SLICE] = "slice",
    [RW_SHADE_PATH] = "path"};

const char *rw_shade_name(rw_shade shade) {
    return (size_t)shade < G_N_ELEMENTS(shade_names) ? shade_names[shade] : NULL;
}

const char *rw_scene_prelude(rw_front *front) {
    const rw_front_desc *desc = front->desc;
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "#define RW_SHADE rw_%s_%s\n#define RW_POINTS %zu\n#define RW_ORTHO %d\n"
                    "#define RW_TRACES_PATHS %d\n",
                    desc->gives_numbers ? "measure" : "shade",
                    desc->has_only_markers && !desc->gives_numbers ? "nothing"
                                                                   : shade_names[desc->shade],
                    desc->marker_count * !desc->gives_numbers, desc->is_orthographic,
                    desc->shade == RW_SHADE_PATH);
    rw_write_look(text, desc);
    g_string_append(text, "#include <scene/engine.glsl>\n");
    return rw_arena_adopt(desc->sources->arena, g_string_free(text, FALSE), g_free);
}

static bool is_users(const rw_checker *checker, const rw_glsl_function *function) {
    return function->body && !rw_is_builtin(checker->front, function->location);
}

static bool takes_a_point(const rw_glsl_function *function) {
    return function->parameters.count == 1 &&
           function->parameters.items[0]->type == RW_TYPE(VEC3) &&
           (function->parameters.items[0]->qualifiers & RW_QUALIFIER_IN);
}

static bool gives_a_distance(const rw_glsl_function *function) {
    return takes_a_point(function) && rw_is_numeric(function->result) &&
           function->result->base == RW_BASE_FLOAT && !rw_is_matrix(function->result);
}

static rw_glsl_function *ours_named(const rw_checker *checker, const char *name) {
    const rw_symbol *symbol = rw_intern(checker->front, name)->symbol;
    return symbol && symbol->kind == RW_SYMBOL_FUNCTIONS && symbol->scope == RW_SCOPE_WRAPPER
               ? symbol->overloads.items[0]
               : NULL;
}

// The functions that one calls, at any depth.
static GHashTable *reach_of(rw_checker *checker, const rw_glsl_function *start) {
    GHashTable *reached = rw_arena_table(checker->front->arena, NULL, NULL);
    RW_LIST(const rw_glsl_function *) pending = {0};
    RW_PUSH(checker->front->arena, pending, start);
    RW_EACH (caller, pending) {
        RW_EACH (site, caller->calls) {
            if (g_hash_table_add(reached, site.callee)) {
                RW_PUSH(checker->front->arena, pending, site.callee);
            }
        }
    }
    return reached;
}

static rw_glsl_function *find_named(rw_checker *checker, const char *name, const char *setting) {
    rw_suggestion nearest = {.word = name};
    const rw_glsl_function *unfit = NULL;
    RW_EACH (function, checker->unit->functions) {
        bool is_named = is_users(checker, function) && g_str_equal(function->name->text, name);
        if (is_named && gives_a_distance(function)) {
            return function;
        }
        unfit = is_named ? function : unfit;
        if (is_users(checker, function) && gives_a_distance(function)) {
            rw_suggestion_offer(&nearest, function->name->text);
        }
    }
    if (unfit) {
        rw_fail(checker->front, RW_CODE_SCENE, unfit->location,
                g_str_equal(setting, "sdf")
                    ? "to be a scene, '%s' must take one vec3 and return a float, or a vector that "
                      "starts with the distance"
                    : "to be a density, '%s' must take one vec3 and return a float",
                name);
    }
    rw_fail(checker->front, RW_CODE_NO_FUNCTION, (rw_location){0},
            "there is no function '%s' for `%s`%s", name, setting,
            rw_suggestion_text(checker->front->arena, &nearest));
}

// Of several with the usual names, the one that no other calls.
static rw_glsl_function *find_usual(rw_checker *checker) {
    RW_LIST(rw_glsl_function *) candidates = {0};
    RW_LIST(GHashTable *) reaches = {0};
    RW_EACH (function, checker->unit->functions) {
        if (is_users(checker, function) && gives_a_distance(function) &&
            g_strv_contains(distance_names, function->name->text)) {
            RW_PUSH(checker->front->arena, candidates, function);
            RW_PUSH(checker->front->arena, reaches, reach_of(checker, function));
        }
    }
    rw_glsl_function *found = NULL;
    RW_EACH (candidate, candidates) {
        bool is_called = false;
        RW_EACH (reach, reaches) {
            is_called |= g_hash_table_contains(reach, candidate);
        }
        if (!is_called && found) {
            rw_fail(checker->front, RW_CODE_SCENE, candidate->location,
                    "both '%s' and '%s' could be the scene, and neither calls the other; choose "
                    "with `sdf`",
                    found->name->text, candidate->name->text);
        }
        found = is_called ? found : candidate;
    }
    return found;
}

static GHashTable *globals_written(rw_checker *checker, GHashTable *functions) {
    GHashTable *written = rw_arena_table(checker->front->arena, NULL, NULL);
    RW_EACH (function, checker->unit->functions) {
        for (uint32_t i = 0;
             g_hash_table_contains(functions, function) && i < function->global_uses.count; i++) {
            if (function->global_uses.items[i].is_write) {
                g_hash_table_add(written, function->global_uses.items[i].symbol);
            }
        }
    }
    return written;
}

static void warn_of_unset_globals(rw_checker *checker, rw_glsl_function *distance,
                                  rw_glsl_function *old_main) {
    GHashTable *scene = reach_of(checker, distance);
    GHashTable *shader = reach_of(checker, old_main);
    g_hash_table_add(scene, distance);
    g_hash_table_add(shader, old_main);
    GHashTable *settled = globals_written(checker, scene);
    GHashTable *set_by_main = globals_written(checker, shader);
    RW_EACH (function, checker->unit->functions) {
        for (uint32_t i = 0;
             g_hash_table_contains(scene, function) && i < function->global_uses.count; i++) {
            rw_global_use use = function->global_uses.items[i];
            if (g_hash_table_contains(set_by_main, use.symbol) &&
                g_hash_table_add(settled, use.symbol)) {
                rw_warn(checker->front, RW_CODE_SCENE, use.location,
                        "'%s' is set only by %s, which is not run here, so it keeps its first "
                        "value",
                        use.symbol->name->text, is_users(checker, old_main) ? "main" : "mainImage");
            }
        }
    }
}

// A whole shader's `material` is its own affair, unless it gives our struct. NULL if there is none.
static const rw_glsl_function *find_material(rw_checker *checker, bool is_whole_shader) {
    const rw_type *ours = ours_named(checker, "rw_surface")->result->members.items[0].type;
    const rw_glsl_function *unfit = NULL;
    RW_EACH (function, checker->unit->functions) {
        if (is_users(checker, function) && g_str_equal(function->name->text, "material")) {
            if (takes_a_point(function) &&
                (function->result == ours ||
                 (function->result == RW_TYPE(VEC3) && !is_whole_shader))) {
                return function;
            }
            unfit = function;
        }
    }
    if (unfit && !is_whole_shader) {
        rw_warn(checker->front, RW_CODE_SCENE, unfit->location,
                "this is not used: it must be 'Material material(vec3)', with raywalk's Material, "
                "or 'vec3 material(vec3)'");
    }
    return NULL;
}

static bool uses_library_distance(rw_checker *checker, const rw_glsl_function *start) {
    rw_glsl_function *wanted = ours_named(checker, "rw_distance");
    return wanted && g_hash_table_contains(reach_of(checker, start), wanted);
}

// NULL if `sdf` names none, and none has a usual name.
static rw_glsl_function *find_distance(rw_checker *checker) {
    const char *name = checker->front->desc->sdf;
    return name ? find_named(checker, name, "sdf") : find_usual(checker);
}

static const char *define_distance(rw_checker *checker, const rw_glsl_function *distance) {
    if (!distance) {
        rw_fail(checker->front, RW_CODE_SCENE, (rw_location){0},
                "the library's marching needs a distance function, such as 'float map(vec3 p)'");
    }
    return rw_arena_printf(checker->front->desc->sources->arena,
                           "float rw_distance(vec3 rw_point) { return %s(rw_point).x; }\n",
                           distance->name->text);
}

static void enter_at(rw_checker *checker, rw_glsl_function *entry, rw_glsl_function *start) {
    if (checker->unit->main) {
        warn_of_unset_globals(checker, start, checker->unit->main);
    }
    checker->unit->main = entry;
}

static void enter_requested(rw_checker *checker, const char *name) {
    rw_glsl_function *function = name ? rw_find_callable(checker, name) : find_distance(checker);
    if (!function) {
        rw_fail(checker->front, RW_CODE_NO_FUNCTION, (rw_location){0},
                "there is no distance function, such as 'float map(vec3 p)'; choose another "
                "function with `%s`",
                checker->front->desc->function->looks_for_material ? "sdf" : "name");
    }
    enter_at(checker, function, function);
}

// Also for the value of a global.
static bool makes_glass(rw_checker *checker, const rw_glsl_function *material) {
    rw_glsl_function *maker = NULL;
    RW_EACH (function, checker->unit->functions) {
        bool is_ours = !is_users(checker, function);
        maker = is_ours && g_str_equal(function->name->text, "glassMaterial") ? function : maker;
    }
    return material && (g_hash_table_contains(reach_of(checker, material), maker) ||
                        g_hash_table_contains(reach_of(checker, &checker->unit->startup), maker));
}

// A cloud needs no solid.
static const char *define_scene(rw_checker *checker, const rw_glsl_function *distance,
                                const rw_glsl_function *density, bool is_whole_shader) {
    rw_arena *arena = checker->front->desc->sources->arena;
    const rw_glsl_function *material = find_material(checker, is_whole_shader);
    return rw_arena_printf(
        arena,
        "%s%srw_Surface rw_surface(vec3 rw_point) { return rw_as_surface(%s); }\n"
        "bool rw_has_glass() { return %s; }\n",
        distance ? define_distance(checker, distance)
                 : "float rw_distance(vec3 rw_point) { return 1e30; }\n",
        density
            ? rw_arena_printf(arena, "float rw_fog_at(vec3 rw_point) { return %s(rw_point)%s; }\n",
                              density->name->text, density->result->size > 1 ? ".x" : "")
            : "",
        material ? "material(rw_point)" : "RW_CLAY",
        makes_glass(checker, material) ? "true" : "false");
}

const char *rw_scene_glue(rw_checker *checker, bool may_be_scene) {
    rw_front *front = checker->front;
    bool is_whole_shader = checker->unit->main != NULL;
    const rw_function_request *request = front->desc->function;
    bool is_engines = request && request->name && g_str_has_prefix(request->name, "rw_") &&
                      ours_named(checker, request->name);
    if (request) {
        enter_requested(checker, request->name);
        front->program->has_material =
            request->looks_for_material && may_be_scene && find_material(checker, is_whole_shader);
    }
    if ((request && !is_engines) || !may_be_scene) {
        bool is_needed = checker->unit->main && uses_library_distance(checker, checker->unit->main);
        return is_needed ? define_distance(checker, find_distance(checker)) : "";
    }
    const char *fog = front->desc->look ? front->desc->look->density : NULL;
    rw_glsl_function *density = fog ? find_named(checker, fog, "density") : NULL;
    rw_glsl_function *distance = find_distance(checker);
    distance = distance == density ? NULL : distance;
    if (!distance && !density) {
        return "";
    }
    if (!request) {
        enter_at(checker, ours_named(checker, "rw_scene"), distance ? distance : density);
        front->program->is_scene = true;
        front->program->distance_name = (distance ? distance : density)->name->text;
        front->program->module->has_lone_pixels = front->desc->shade == RW_SHADE_PATH;
    }
    return define_scene(checker, distance, density, is_whole_shader);
}
