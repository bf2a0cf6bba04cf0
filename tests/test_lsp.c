// The language server, through its protocol and from Neovim.
#include "support/editor.h"
#include "support/media.h"

#include <string.h>

#define BUFFER "untitled:Untitled-1"
#define MAIN "void mainImage(out vec4 colour, vec2 pixel) {\n"
#define HALVE "// Half of it.\nfloat halve(float x) { return 0.5 * x; }\n"
#define INCLUDER                                                                                   \
    "#include \"parts.glsl\"\n" MAIN                                                               \
    "    float gap = halve(pixel.y - 0.5);\n    colour = vec4(gap);\n}\n"

static const char program[] = PROGRAM_FOLDER "/raywalk";
static const char *const command[] = {program, "lsp", "--stdio", "-DGIVEN=2.0", NULL};

static const char shader[] =
    "#include <raywalk/shapes.glsl>\n"
    "#define TWICE(x) (2.0 * (x)) // Doubles it.\n"
    "struct Hit { float far; vec3 normal; };\n"
    "/* A <b>bold</b>\n   [link](x). */\n"
    "Hit cast1(vec3 from, out float steps) { float hidden = 1.0; steps = hidden; return Hit(GIVEN, "
    "from); }\n" MAIN "    float sum = 0.0;\n"
    "    for (int i = 0; i < 4; i++) { sum += pixel.x; }\n"
    "    Hit hit = cast1(vec3(iTime), sum);\n"
    "    colour = vec4(TWICE(sum), sdPlane(hit.normal, vec3(1), 1.0), mix(0.0, 1.0, sum), 1);\n"
    "}\n";

// JSON here has ' for its quotes.
static json_t *parse(const char *text) {
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return json_loads(json, 0, NULL);
}

static char *spell(json_t *value) {
    return g_strdelimit(json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY), "\"", '\'');
}

static bool has(json_t *value, const char *part) {
    g_autofree char *text = value ? spell(value) : NULL;
    return text && strstr(text, part);
}

static void expect(json_t *value, const char *part) {
    g_autofree char *text = spell(value);
    assert_contains(text, part);
}

static editor *start_with(const char *parameters) {
    editor *client = editor_start(command);
    expect(editor_ask(client, "initialize", parse(parameters)), "'hoverProvider':true");
    return client;
}

static editor *start(void) {
    return start_with("{'capabilities':{'textDocument':{'hover':{'contentFormat':['markdown']}}}}");
}

static void finish(editor *client) {
    while (!has(editor_ask(client, "shutdown", NULL), "'result':null")) {
    }
    editor_notify(client, "exit", NULL);
    assert_int_equal(editor_stop(client), 0);
}

static char *uri_of(const char *name) {
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    return g_filename_to_uri(path, NULL, NULL);
}

static json_t *ask(editor *client, const char *what, const char *uri, int line, int character) {
    g_autofree char *method = g_strconcat("textDocument/", what, NULL);
    return editor_ask(client, method, editor_place(uri, line, character));
}

// On a busy machine a hover may come before its value.
static json_t *hover(editor *client, const char *uri, int line, int character) {
    while (has(ask(client, "hover", uri, line, character), "still being")) {
    }
    return client->message;
}

static json_t *check(editor *client, const char *uri, const char *text) {
    editor_open(client, uri, text);
    return editor_await_check(client, uri);
}

static void await_diagnostic(editor *client, const char *uri, const char *part) {
    while (!has(json_object_get(client->diagnostics, uri), part)) {
        editor_receive(client);
    }
}

static void malformed_messages_get_errors(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"{", "-32700"},
        {"", "-32700"},
        {"\"\xFF\"", "-32700"},
        {"[1]", "-32600"},
        {"{\"id\":{},\"method\":\"shutdown\"}", "-32600"},
        {"{\"id\":1}", "-32600"},
        {"{\"id\":1,\"method\":\"initialize\"}", "-32600"},
        {"{\"id\":1,\"method\":\"fly\"}", "-32601"},
        {"{\"id\":\"a\",\"method\":\"textDocument/hover\",\"params\":3}", "-32602"}};
    editor *client = editor_start(command);
    expect(ask(client, "hover", BUFFER, 0, 0), "-32002");
    expect(editor_ask(client, "initialize", NULL), "'positionEncoding':'utf-16'");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        editor_send_text(client, cases[i][0]);
        expect(editor_await_response(client), cases[i][1]);
    }
    (void)fputs("Content-Length: -1\r\n\r\n", client->to);
    editor_notify(client, "textDocument/didOpen", parse("{'textDocument':{'uri':7}}"));
    expect(editor_await_response(client), "-32700");
    editor_send_text(client, "{\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":"
                             "{\"uri\":\"" BUFFER "\",\"text\":\"/*\\ud83d*/float x;\"}}}");
    expect(ask(client, "definition", BUFFER, 0, 11), "'character':11");
    expect(ask(client, "hover", BUFFER, -1, 0), "-32602");
    assert_int_equal(editor_stop(client), 1);
}

static void errors_have_ranges_in_either_encoding(G_GNUC_UNUSED void **state) {
    for (int in_bytes = 0; in_bytes <= 1; in_bytes++) {
        editor *client =
            in_bytes ? start_with("{'capabilities':{'general':{'positionEncodings':['utf-8']}}}")
                     : start();
        int at = in_bytes ? 21 : 18;
        json_t *found = check(client, BUFFER,
                              "\xEF\xBB\xBF"
                              "float a = nothing;\r\n" MAIN "/*é😀*/ colour.r = iTme;\r\n}");
        assert_int_equal(json_array_size(found), 2);
        json_t *wanted = editor_range(2, at + 1, 2, at + 5);
        assert_true(json_equal(json_object_get(json_array_get(found, 1), "range"), wanted));
        editor_change(client, BUFFER, wanted, "iTime");
        found = editor_await_check(client, BUFFER);
        assert_int_equal(json_array_size(found), 1);
        expect(found, in_bytes ? "'line':0,'character':13" : "'line':0,'character':11");
        finish(client);
    }
}

static void each_dialect_is_known(G_GNUC_UNUSED void **state) {
    static const char *const sound[] = {
        "",
        shader,
        "float map(vec3 p) { return sdSphere(p, sin(iTime)); }",
        "uniform float time; void main() { gl_FragColor = vec4(time); }",
        "uniform vec2 u_resolution; void main() { gl_FragColor = u_resolution.xyxy; }",
        "o = vec4(FC.xy / r, t, 1);",
        "#iUniform float k = 1.0\n" MAIN "colour = iMouseButton * k; }",
        "#version 410 core\nuniform float fGlobalTime; out vec4 c; void main() { c = "
        "vec4(fGlobalTime); }"};
    editor *client = start();
    for (size_t i = 0; i < G_N_ELEMENTS(sound); i++) {
        expect(check(client, BUFFER, sound[i]), "[]");
    }
    expect(check(client, BUFFER, "#pragma raywalk fovv 30\nfloat map(vec3 p) { return p.y; }"),
           "no setting 'fovv'");
    expect(check(client, BUFFER, "#include \"absent.glsl\"\n"), "an -I folder");
    expect(check(client, BUFFER, "#define BAD nothing\nfloat x = BAD;"),
           "'message':'it comes from this macro'}]");
    finish(client);
}

static void includes_are_followed(G_GNUC_UNUSED void **state) {
    shell("mkdir 'é #1'");
    write_file("é #1/main.glsl", INCLUDER);
    write_file("é #1/parts.glsl", "\xEF\xBB\xBF"
                                  "float halve(float x) { return y; }\n");
    g_autofree char *user = uri_of("é #1/main.glsl");
    g_autofree char *parts = uri_of("é #1/parts.glsl");
    editor *client = start();
    expect(check(client, user, INCLUDER), "in parts.glsl, line 1: 'y' is not declared");
    await_diagnostic(client, parts, "'start':{'line':0,'character':30}");
    expect(check(client, parts, HALVE), "[]");
    await_diagnostic(client, user, "'diagnostics':[]");
    expect(ask(client, "definition", user, 2, 17),
           "parts.glsl','range':{'start':{'line':1,'character':6}");
    expect(ask(client, "definition", user, 0, 12), parts);
    expect(hover(client, parts, 1, 36), "x = 360");
    expect(hover(client, user, 2, 17), "Half of it.\\n\\nAt pixel 640,360, line 3: gap = 180");
    // Only the shader that includes it declares this.
    editor_change(client, user, editor_range(0, 0, 0, 0), "const float SHARE = 0.5;\n");
    editor_change(client, parts, editor_range(1, 30, 1, 33), "SHARE");
    expect(editor_await_check(client, parts), "[]");
    editor_notify(client, "textDocument/didClose", editor_place(parts, 0, 0));
    await_diagnostic(client, parts, "'y' is not declared");
    editor_notify(client, "textDocument/didClose", editor_place(user, 0, 0));
    await_diagnostic(client, parts, "'diagnostics':[]");
    await_diagnostic(client, user, "'diagnostics':[]");
    finish(client);
}

static void tabs_have_their_common_and_channels(G_GNUC_UNUSED void **state) {
    const char *buffer = "#iChannel1 \"stock:ForestBlur\"\n" MAIN
                         "float gap = halve(8.0);\ncolour = gap * texture(iChannel1, vec3(1)); }";
    write_file("common.glsl", HALVE);
    write_file("buffer-a.glsl", buffer);
    write_file("image.glsl",
               "#iChannel0 \"buffer-a\"\n" MAIN "colour = texture(iChannel0, pixel); }");
    g_autofree char *tab = uri_of("buffer-a.glsl");
    g_autofree char *common = uri_of("common.glsl");
    editor *client = start_with("{'initializationOptions':{'size':[16,16]}}");
    expect(check(client, tab, buffer), "[]");
    expect(ask(client, "definition", tab, 2, 13), common);
    expect(hover(client, tab, 2, 7), "At pixel 8,8, line 3: gap = 4");
    expect(check(client, common, "float halved = wrong;"), "'wrong' is not declared");
    await_diagnostic(client, tab, "'halve'");
    finish(client);
}

static void hovers_have_types_comments_and_values(G_GNUC_UNUSED void **state) {
    editor *client = start();
    editor_open(client, BUFFER, shader);
    expect(hover(client, BUFFER, 9, 27), "uniform float iTime\\n```\\n\\nThe time in seconds");
    expect(hover(client, BUFFER, 10, 32), "Everything below the plane");
    expect(hover(client, BUFFER, 10, 20), "#define TWICE(x) (2.0 * (x))\\n```\\n\\nDoubles it.");
    expect(hover(client, BUFFER, 10, 44), "vec3 normal");
    expect(hover(client, BUFFER, 10, 66), "genType mix(genType a, genType b, genType share)");
    expect(hover(client, BUFFER, 9, 16), "A \\\\<b\\\\>bold\\\\</b\\\\>\\n\\\\[link\\\\](x).");
    expect(hover(client, BUFFER, 8, 35), "line 9: sum = 2562, the last of 4 times; at first 640.5");
    expect(hover(client, BUFFER, 7, 11), "line 8: sum = 0");
    editor_notify(client, "workspace/didChangeConfiguration",
                  parse("{'settings':{'raywalk':{'pixel':[1,2],'time':3}}}"));
    expect(hover(client, BUFFER, 8, 35), "At pixel 1,2, line 9: sum = 6,");
    expect(hover(client, BUFFER, 5, 16), "from = (3, 3, 3)");
    expect(hover(client, BUFFER, 3, 5), "'result':null");
    finish(client);
}

static void names_are_completed_in_unfinished_text(G_GNUC_UNUSED void **state) {
    static const char *const offered[] = {"sum",   "hit",    "pixel", "TWICE",
                                          "GIVEN", "sdBox",  "iTime", "smoothstep",
                                          "vec3",  "return", "Hit"};
    static const char *const dots[][2] = {{"hit.", "normal"},
                                          {"cast1(vec3(0), sum).normal.", "xyz"},
                                          {"abs(2.0 * pixel).yy", "yyx"},
                                          {"iChannelResolution[1].", "z"}};
    editor *client = start();
    editor_open(client, BUFFER, shader);
    editor_change(client, BUFFER, editor_range(10, 0, 10, 0), "su\n");
    json_t *list = ask(client, "completion", BUFFER, 10, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(offered); i++) {
        g_autofree char *label = g_strdup_printf("'label':'%s'", offered[i]);
        expect(list, label);
    }
    assert_false(has(list, "'label':'i'") || has(list, "'hidden'") || has(list, "'label':'rw_") ||
                 has(list, "'label':'RW_"));
    for (size_t i = 0; i < G_N_ELEMENTS(dots); i++) {
        g_autofree char *label = g_strdup_printf("'label':'%s'", dots[i][1]);
        editor_change(client, BUFFER, editor_range(10, 0, 10, 99), dots[i][0]);
        expect(ask(client, "completion", BUFFER, 10, 99), label);
        assert_false(has(client->message, "'label':'w'") || has(client->message, "'label':'sum'"));
    }
    editor_change(client, BUFFER, editor_range(10, 0, 10, 99), "sdPlane(vec3(1, 2, 3), (");
    expect(ask(client, "signatureHelp", BUFFER, 10, 99),
           "'label':'float sdPlane(vec3 point, vec3 normal, float height)'");
    expect(client->message, "'activeParameter':1");
    editor_open(client, "untitled:open", MAIN "    float inner = 1.0;\n    ");
    expect(ask(client, "completion", "untitled:open", 2, 4), "'label':'inner'");
    // This cannot be preprocessed.
    editor_change(client, BUFFER, editor_range(0, 0, 0, 0), "#if\n");
    expect(ask(client, "definition", BUFFER, 10, 16), "'start':{'line':6,'character':4}");
    finish(client);
}

static void definitions_and_symbols_are_found(G_GNUC_UNUSED void **state) {
    editor *client = start();
    editor_open(client, BUFFER, shader);
    expect(ask(client, "definition", BUFFER, 10, 20), "'start':{'line':1,'character':8}");
    expect(ask(client, "definition", BUFFER, 10, 44), "'start':{'line':2,'character':29}");
    expect(ask(client, "definition", BUFFER, 8, 42), "'start':{'line':6,'character':37}");
    expect(ask(client, "signatureHelp", BUFFER, 10, 75), "genBType share");
    json_t *symbols = json_object_get(ask(client, "documentSymbol", BUFFER, 0, 0), "result");
    assert_int_equal(json_array_size(symbols), 4);
    expect(json_array_get(symbols, 3),
           "'end':{'line':11,'character':1}}},'name':'mainImage','kind':12");
    assert_false(g_file_test("cache", G_FILE_TEST_EXISTS));
    expect(ask(client, "definition", BUFFER, 10, 32), "/raywalk/shapes.glsl");
    shell("cmp cache/*/raywalk/shapes.glsl \"$PROJECT/glsl/raywalk/shapes.glsl\"");
    finish(client);
}

static void a_hover_starts_no_program(G_GNUC_UNUSED void **state) {
    write_file("clip.gif", "GIF89a");
    g_autofree char *uri = uri_of("main.glsl");
    editor *client = start();
    editor_open(client, uri,
                "#iChannel0 \"file://clip.gif\"\n" MAIN "colour = texture(iChannel0, pixel); }");
    expect(hover(client, uri, 2, 1), "ffmpeg, which is not started");
    finish(client);
    shell("test \"$(ls)\" = clip.gif");
}

static void an_endless_loop_does_not_stall_it(G_GNUC_UNUSED void **state) {
    editor *client = start();
    editor_open(client, BUFFER,
                MAIN
                "float sum = 0.0;\nwhile (pixel.x > 0.0) { sum += 1.0; }\ncolour = vec4(sum); }");
    expect(hover(client, BUFFER, 2, 25), "a loop that did not end");
    // Feedback needs every earlier frame, so this probe goes on until it is cancelled.
    editor_notify(client, "workspace/didChangeConfiguration",
                  parse("{'settings':{'raywalk':{'time':1e6}}}"));
    editor_change(client, BUFFER, NULL,
                  "#iChannel0 \"self\"\n" MAIN "colour = 0.1 + texture(iChannel0, pixel); }");
    int waiting = editor_send_request(client, "textDocument/hover", editor_place(BUFFER, 2, 1));
    editor_send_request(client, "textDocument/documentSymbol", editor_place(BUFFER, 0, 0));
    editor_notify(client, "$/cancelRequest", json_pack("{s:i}", "id", waiting));
    expect(editor_await_response(client), "'name':'mainImage'");
    expect(editor_await_response(client), "-32800");
    finish(client);
}

// The text starts afresh now and then, so that it keeps its size and is often nearly right.
static void edit_at_random(editor *client, GRand *random, int number) {
    static const char *const scraps[] = {
        "",       "é",      "😀",         "漢字",        "\n",          "\r\n",   "\r",
        "(",      ")",      "{",          "}",           "[",           "]",      ";",
        ".",      ",",      " ",          "/*",          "*/",          "//",     "\\",
        "\"",     "#",      "1.",         "sum",         "hit.",        "float ", "struct ",
        "TWICE(", "\n#if ", "\n#define ", "while(true)", "\xEF\xBB\xBF"};
    static const char *const questions[] = {"hover", "completion", "signatureHelp", "definition",
                                            "documentSymbol"};
    int line = g_rand_int_range(random, 0, 13);
    int at = g_rand_int_range(random, 0, 70);
    if (number % 8 == 0) {
        editor_change(client, BUFFER, NULL, shader);
    }
    editor_change(client, BUFFER,
                  editor_range(line, at, line + (g_rand_int_range(random, 0, 20) == 0),
                               at + g_rand_int_range(random, 0, 5)),
                  scraps[g_rand_int_range(random, 0, G_N_ELEMENTS(scraps))]);
    json_t *response =
        ask(client, questions[g_rand_int_range(random, 0, G_N_ELEMENTS(questions))], BUFFER,
            g_rand_boolean(random) ? line : g_rand_int_range(random, 5, 11), at);
    assert_non_null(json_object_get(response, "result"));
}

static void random_edits_neither_crash_it_nor_grow_it(G_GNUC_UNUSED void **state) {
    enum {
        WARMING_EDITS = 100,
        MOST_GROWTH_KILOBYTES = 8192 // the allocator alone moves it by a few thousand
    };
    int count = tests_everything() ? 10000 : 300;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    editor *client = start();
    editor_open(client, BUFFER, shader);
    expect(hover(client, BUFFER, 8, 35), "sum = 2562");
    long warm = 0;
    for (int i = 0; i < WARMING_EDITS + count; i++) {
        edit_at_random(client, random, i);
        warm = i < WARMING_EDITS ? MAX(warm, editor_resident_kilobytes(client)) : warm;
    }
    long last = editor_resident_kilobytes(client);
    print_message("%ld kB resident when warm, and %ld kB after %d more edits\n", warm, last, count);
#ifndef RW_SANITIZED // which holds freed memory back, and finds leaks by itself
    assert_true(last < warm + MOST_GROWTH_KILOBYTES);
#endif
    finish(client);
}

static void neovim_drives_it(G_GNUC_UNUSED void **state) {
    write_file("main.glsl", INCLUDER);
    write_file("parts.glsl", HALVE);
    g_autoptr(outcome) result =
        run_shell("export XDG_CACHE_HOME=$PWD XDG_STATE_HOME=$PWD XDG_DATA_HOME=$PWD; "
                  "nvim --headless -u NONE -i NONE -n main.glsl -c 'lua dofile(vim.env.PROJECT .. "
                  "\"/tests/editors/neovim.lua\")' </dev/null");
    assert_contains(result->out, "driven");
    assert_int_equal(result->status, 0);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {IN_SCRATCH_FOLDER(malformed_messages_get_errors),
                                       IN_SCRATCH_FOLDER(errors_have_ranges_in_either_encoding),
                                       IN_SCRATCH_FOLDER(each_dialect_is_known),
                                       IN_SCRATCH_FOLDER(includes_are_followed),
                                       IN_SCRATCH_FOLDER(tabs_have_their_common_and_channels),
                                       IN_SCRATCH_FOLDER(hovers_have_types_comments_and_values),
                                       IN_SCRATCH_FOLDER(names_are_completed_in_unfinished_text),
                                       IN_SCRATCH_FOLDER(definitions_and_symbols_are_found),
                                       IN_SCRATCH_FOLDER(a_hover_starts_no_program),
                                       IN_SCRATCH_FOLDER(an_endless_loop_does_not_stall_it),
                                       IN_SCRATCH_FOLDER(random_edits_neither_crash_it_nor_grow_it),
                                       IN_SCRATCH_FOLDER(neovim_drives_it)};
    return RUN_TESTS(tests, argv);
}
