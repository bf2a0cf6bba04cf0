#include "support/random_function.h"

#include <stdbool.h>

static const char helpers[] =
    "uniform float k;\n"
    "float glow;\n"
    "float box(vec3 p, vec3 s) { vec3 q = abs(p) - s;\n"
    "    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0); }\n"
    "float share(float a, float b, float w) { return clamp(0.5 + 0.5 * (b - a) / w, 0.0, 1.0); }\n"
    "float mixing(float a, float b, float w) { float h = share(a, b, w);\n"
    "    return mix(b, a, h) - w * h * (1.0 - h); }\n"
    "float sagging(float a, float b, float w) { float h = max(w - abs(a - b), 0.0) / w;\n"
    "    return min(a, b) - h * h * h * w / 6.0; }\n"
    "float round2(float a, float b, float w) { float h = max(w - abs(a - b), 0.0) / w;\n"
    "    return min(a, b) - 0.5 * w * (1.0 + h - sqrt(1.0 - h * (h - 2.0))); }\n"
    "vec4 nearer(vec4 a, vec4 b) { if (a.x < b.x) return a; return b; }\n"
    "vec4 blended(vec4 a, vec4 b, float w) { float h = share(a.x, b.x, w);\n"
    "    return mix(b, a, h) - vec4(w * h * (1.0 - h), 0.0, 0.0, 0.0); }\n"
    "float spin(vec3 p) { float r = 1.0; for (int i = 0; i < 20; i++) {\n"
    "    if (dot(p, p) > 9.0) break; p = abs(p.yzx) * 1.5 - 0.4; r *= 1.5; }\n"
    "    return length(p) / r - 0.3; }\n";

// In these, P is the point as the shape sees it, and R a size.
static const char *const shapes[] = {"length(P) - R",
                                     "box(P, vec3(R, R, 0.5))",
                                     "opSmoothUnion(sdTorus(P, R, 0.1), sdBox(P, vec3(0.3)), 0.2)",
                                     "3.0 * length(P * vec3(1.0, R, 1.0)) - 1.0",
                                     "length(P) - R + 0.2 * sin(9.0 * p.x + iTime)",
                                     "sqrt(dot(P, P) - R) - 0.2",
                                     "length(mod(P, 7.0) - 3.5) - R",
                                     "spin(P)",
                                     "max(abs(P.x), max(abs(P.y), abs(P.z))) - 1.0"};

// S is a shape, W a width and C a colour. Most of a run are of one of these.
static const char *const joins[] = {"d.x = min(d.x, S);",
                                    "d.x = min(S, d.x);",
                                    "d.x = opSmoothUnion(d.x, S, W);",
                                    "d.x = mixing(d.x, S, W);",
                                    "d.x = sagging(S, d.x, W);",
                                    "d.x = round2(d.x, S, W);",
                                    "d = nearer(d, vec4(S, C));",
                                    "d = nearer(vec4(S, C), d);",
                                    "d = blended(d, vec4(S, C), W);",
                                    "t = S; if (t < d.x) { d.x = t; d.y = cos(5.0 * p.y) * R; }",
                                    "t = S; d.y = t < d.x ? R : d.y; d.x = mixing(d.x, t, W);",
                                    "d.x = max(d.x, -(S));",
                                    "d.x = opSmoothDifference(d.x, S, W);",
                                    "d.x = -mixing(-d.x, S, W);",
                                    "d.x = max(d.x, S - 9.0);",
                                    "t = S; glow += 0.1 / (0.1 + t * t); d.x = min(d.x, t);",
                                    "glow += d.x; d.x = min(d.x, S);",
                                    "d.x = min(d.x * 0.9 + 0.05, S);"};

typedef struct {
    GRand *random;
    GString *text;
    const char *shape, *width, *place;
} author;

#define PICK(list) (list)[g_rand_int_range(state->random, 0, G_N_ELEMENTS(list))]

static bool happens(author *state, int32_t once_in) {
    return g_rand_int_range(state->random, 0, once_in) == 0;
}

// Quarters, so that points of a grid lie just on some surfaces.
static void write_quarters(author *state, int32_t low, int32_t high) {
    g_string_append_printf(state->text, "%.2f", g_rand_int_range(state->random, low, high) / 4.0);
}

static void write_form(author *state, const char *form) {
    for (const char *at = form; *at; at++) {
        bool is_alone = !g_ascii_isalpha(at[1]) && (at == form || !g_ascii_isalpha(at[-1]));
        switch (is_alone ? *at : ' ') {
        case 'S':
            write_form(state, happens(state, 8) ? PICK(shapes) : state->shape);
            break;
        case 'P':
            g_string_append(state->text, "q");
            break;
        case 'W':
            write_form(state, state->width);
            break;
        case 'C':
            write_form(state, "R, R, 0.25");
            break;
        case 'R':
            write_quarters(state, 1, 6);
            break;
        case 'X':
            write_quarters(state, -24, 24);
            break;
        default:
            g_string_append_c(state->text, *at);
        }
    }
}

static void write_run(author *state, int32_t depth);

// Its own tree, which is one term of the tree around it.
static void write_group(author *state, int32_t depth) {
    static const char *const endings[] = {"d = nearer(outer, d); }\n",
                                          "d = vec4(mixing(outer.x, d.x, 0.5), outer.yzw); }\n",
                                          "d = vec4(max(outer.x, -d.x), outer.yzw); }\n",
                                          "d = vec4(min(outer.x, 0.5 * d.x - 0.1), outer.yzw); }\n",
                                          "d = vec4(min(outer.x, abs(d.x) - 0.1), outer.yzw); }\n"};
    write_form(state, "{ vec4 outer = d; d = vec4(length(p - vec3(X, X, X)) - R, C);\n");
    write_run(state, depth - 1);
    write_run(state, depth - 1);
    g_string_append(state->text, PICK(endings));
}

static void write_run(author *state, int32_t depth) {
    static const char *const widths[] = {"0.3", "R", "k", "k * 2.0"};
    const char *join = PICK(joins);
    int32_t count = g_rand_int_range(state->random, 1, depth > 1 ? 24 : 10);
    state->shape = PICK(shapes);
    state->width = PICK(widths);
    if (depth > 0 && happens(state, 4)) {
        write_group(state, depth);
    } else if (depth > 0 && happens(state, 6)) {
        write_form(state, "if (p.x < X) {\n");
        write_run(state, depth - 1);
        g_string_append(state->text, "}\n");
    } else if (happens(state, 3)) {
        g_string_append_printf(state->text, "for (int i = 0; i < %d; i++) {\n", 2 * count);
        write_form(state, "q = p - 5.0 * sin(vec3(X, X, X) * float(i) / 7.0 + iTime * 0.5);\n");
        write_form(state, join);
        g_string_append(state->text, "}\n");
    } else {
        for (; count > 0; count--) {
            write_form(state, "q = p - vec3(X, X, X); ");
            write_form(state, happens(state, 10) ? PICK(joins) : join);
            g_string_append_c(state->text, '\n');
        }
    }
}

char *random_model(GRand *random) {
    static const char *const starts[] = {"p.y + 4.0", "1e10", "3e38", "-p.y"};
    author writing = {.random = random, .text = g_string_new("#include <raywalk/all.glsl>\n")};
    author *state = &writing;
    g_string_append_printf(state->text,
                           "%svec4 map(vec3 p) {\nvec4 d = vec4(%s, 1.0, 2.0, 3.0);\n"
                           "vec3 q; float t;\n",
                           helpers, PICK(starts));
    for (int32_t runs = g_rand_int_range(random, 1, 4); runs > 0; runs--) {
        write_run(state, 2);
    }
    g_string_append(state->text, "return vec4(d.xyz, d.w + glow);\n}\n");
    return g_string_free(state->text, FALSE);
}
