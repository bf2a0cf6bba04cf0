// Times `raywalk lsp` from an edit to its diagnostics, on a shader of 2,000 lines or on a given
// file.
#include "support/editor.h"

#include <stdlib.h>

#define URI "untitled:typing"
#define MISTAKE "float mistake = undeclared;\n"

enum {
    FUNCTIONS = 200, // of ten lines each
    EDITS = 100
};

// It is a scene, so the library and the engine are checked as well.
static char *make_shader(void) {
    GString *text = g_string_new("float part0(vec3 p) { return length(p); }\n");
    for (int i = 1; i <= FUNCTIONS; i++) {
        g_string_append_printf(
            text,
            "float part%d(vec3 p) {\n"
            "    vec3 q = abs(p - vec3(%d.0, 0.5, sin(iTime))) - vec3(0.3, 0.2, 0.1);\n"
            "    float d = length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);\n"
            "    for (int i = 0; i < 3; i++) {\n"
            "        q.xy = mat2(0.8, 0.6, -0.6, 0.8) * q.xy + float(i);\n"
            "        d = mix(d, sdSphere(q, 0.4), smoothstep(0.0, 1.0, q.z));\n"
            "    }\n"
            "    if (d > 2.0) { d = 2.0 + 0.5 * (d - 2.0); }\n"
            "    return min(d, part%d(p));\n"
            "}\n",
            i, i, i % 20 == 1 ? 0 : i - 1);
    }
    g_string_append_printf(text, "float map(vec3 p) { return part%d(p); }\n", FUNCTIONS);
    return g_string_free(text, FALSE);
}

static int by_size(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

int main(int argc, char **argv) {
    g_autofree char *text = argc == 1 ? make_shader() : NULL;
    if (!text && !g_file_get_contents(argv[1], &text, NULL, NULL)) {
        (void)fputs("Usage: typing [SHADER]\n", stderr);
        return 2;
    }
    editor *client = editor_start((const char *const[]){RAYWALK_PROGRAM, "lsp", NULL});
    editor_ask(client, "initialize", json_object());
    editor_open(client, URI, text);
    size_t before = json_array_size(editor_await_check(client, URI));
    double milliseconds[EDITS];
    bool is_right = true;
    for (int i = 0; i < EDITS; i++) {
        bool breaks = i % 2 == 0;
        gint64 start = g_get_monotonic_time();
        editor_change(client, URI, editor_range(0, 0, !breaks, 0), breaks ? MISTAKE : "");
        is_right &= (json_array_size(editor_await_check(client, URI)) > before) == breaks;
        milliseconds[i] = (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND;
    }
    qsort(milliseconds, EDITS, sizeof *milliseconds, by_size);
    printf("%d edits: median %.1f ms, slowest %.1f ms, %ld kB resident; %zu diagnostics without "
           "the mistake\n",
           EDITS, milliseconds[EDITS / 2], milliseconds[EDITS - 1],
           editor_resident_kilobytes(client), before);
    editor_stop(client);
    return !is_right;
}
