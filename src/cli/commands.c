// Picks the command and runs it.
#include "cli/interrupt.h"
#include "cli/watchdog.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

#define SHADER (CLI_SOURCE | CLI_EXPORT | CLI_DRAWING | CLI_SCENE | CLI_LIMITS)

const cli_command cli_commands[] = {
    {"render", "FILE...", "Draw a picture, a film, numbered frames or a sound; - is standard input",
     SHADER | CLI_SHOW | CLI_FILE | CLI_OUTPUT | CLI_REPORT, 1, UINT32_MAX, cli_render,
     "raywalk render shader.glsl --size 1080p --time 2.5 --samples 8\n"
     "raywalk render shader.glsl --duration 4 --loop -o film.mp4\n"
     "raywalk render export.json --frames 0:60 --resume -o frames/f%04d.png\n"
     "raywalk render *.glsl --size 256x144 --timeout 10 -o 'thumbnails/{name}.png'\n"},
    {"view", "FILE", "Show a shader in a window, and follow it as it is edited", SHADER | CLI_SHOW,
     1, 1, NULL, "raywalk view shader.glsl --size 800x450\n"},
    {"eval", "FILE", "Give the values of a function, at points or on a grid",
     CLI_SOURCE | CLI_EXPORT | CLI_MOMENT | CLI_DISTANCE | CLI_LIMITS | CLI_EVAL | CLI_REPORT, 1, 1,
     cli_eval,
     "raywalk eval model.glsl --at 0,1,0 --gradient\n"
     "raywalk eval model.glsl --grid 64,64,64 --bounds -1,-1,-1,1,1,1 -o field.npy\n"
     "raywalk eval model.glsl --function sdTorus --at 1,0,0,1,0.25\n"},
    {"mesh", "FILE", "Make a solid of triangles from a distance function, to print or to share",
     CLI_SOURCE | CLI_EXPORT | CLI_MOMENT | CLI_LIMITS | CLI_MESH | CLI_REPORT, 1, 1, cli_mesh,
     "raywalk mesh model.glsl --bounds -2,0,-2,2,3,2 --cell 0.05 --fit 80 -o model.3mf\n"
     "raywalk mesh model.glsl --bounds -2,0,-2,2,3,2 --cell 0.05 --triangles 900 -o model.glb\n"},
    {"export", "FILE", "Write a scene or shader as one file for Shadertoy, or as a web page",
     SHADER | CLI_WEB | CLI_REPORT, 1, 1, cli_export,
     "raywalk export model.glsl -o shadertoy.glsl\n"
     "raywalk export model.glsl --orbit 10 -o page.html\n"},
    {"probe", "FILE", "Show the values inside one pixel, line by line",
     SHADER | CLI_PROBE | CLI_REPORT, 1, 1, cli_probe,
     "raywalk probe shader.glsl --pixel 640,360 --watch gap\n"},
    {"check", "FILE...", "Compile shaders and report their faults", SHADER | CLI_CHECK | CLI_REPORT,
     1, UINT32_MAX, cli_check,
     "raywalk check shader.glsl export.json\n"
     "raywalk check --run --portable shader.glsl\n"},
    {"profile", "FILE", "Show where the work goes, by line and by pixel",
     SHADER | CLI_PAGE | CLI_REPORT, 1, 1, cli_profile,
     "raywalk profile shader.glsl -o report.html\n"},
    {"bench", "FILE", "Time a shader", SHADER | CLI_TIMING | CLI_REPORT, 1, 1, cli_bench,
     "raywalk bench shader.glsl --device cpu --json\n"},
    {"join", "PATTERN", "Make a film, named by -o, of numbered frames",
     CLI_FILE | CLI_JOIN | CLI_REPORT, 1, 1, cli_join,
     "raywalk join frames/f%04d.png -o film.mp4\n"},
    {"unpack", "FILE DIR", "Write a Shadertoy export as a folder of plain files", CLI_EXPORT, 2, 2,
     cli_unpack, "raywalk unpack export.json tabs\n"},
    {"new", "FILE", "Write a scene to start from; it never overwrites", 0, 1, 1, cli_new,
     "raywalk new scene.glsl\n"},
    {"lsp", "", "Serve an editor with errors, values and names, by the Language Server Protocol",
     CLI_SERVER, 0, 0, cli_lsp, "raywalk lsp -I shaders/include\n"},
    {"devices", "", "List what raywalk can run on", CLI_REPORT, 0, 0, cli_devices,
     "raywalk devices\n"},
    {0},
};

static void print_usage(FILE *stream) {
    (void)fputs("Usage: raywalk COMMAND [OPTION...]\n\nRuns shaders from Shadertoy, GLSL Sandbox, "
                "wgld.org, glslViewer, twigl, VS Code,\nBonzomatic and desktop programs.\n\n",
                stream);
    for (const cli_command *command = cli_commands; command->name; command++) {
        (void)fprintf(stream, "  %-8s %-8s %s\n", command->name, command->arguments,
                      command->summary);
    }
    (void)fputs("\nTo start:\nraywalk new scene.glsl\nraywalk render scene.glsl\n\n'raywalk "
                "COMMAND --help' has a command's options and examples.\n",
                stream);
}

static bool set_limits(cli_context *context) {
    cli_options *options = &context->options;
    context->budget = rw_budget_create(&options->limits, context->log);
    options->renderer.shader.budget = context->budget;
    return context->budget && (options->limits.seconds == 0 || cli_start_watchdog(context));
}

static cli_status run(cli_context *context, cli_status (*view)(cli_context *context)) {
    char **words = context->words;
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, words[0])) {
        print_usage(stdout);
        return CLI_DONE;
    }
    if (g_str_equal(words[0], "--version")) {
        (void)puts("raywalk " RW_VERSION);
        return CLI_DONE;
    }
    rw_suggestion nearest = {.word = words[0]};
    for (const cli_command *command = cli_commands; command->name; command++) {
        if (g_str_equal(command->name, words[0])) {
            if (!cli_parse_options(command, words, &context->options, context->log)) {
                return CLI_BAD_USAGE;
            }
            if (context->options.wants_help) {
                return CLI_DONE;
            }
            // Its limits are for each input.
            if (command->run == cli_render && cli_is_batch(&context->options)) {
                return cli_render_batch(context);
            }
            return set_limits(context) ? (command->run ? command->run : view)(context) : CLI_FAILED;
        }
        rw_suggestion_offer(&nearest, command->name);
    }
    if (nearest.best) {
        rw_log_error(context->log, RW_CODE_USAGE, NULL,
                     "there is no command '%s'; did you mean '%s'?", words[0], nearest.best);
    } else if (g_file_test(words[0], G_FILE_TEST_EXISTS)) {
        rw_log_error(context->log, RW_CODE_USAGE, NULL,
                     "a command must come first, as in 'raywalk render %s'", words[0]);
    } else {
        rw_log_error(context->log, RW_CODE_USAGE, NULL,
                     "there is no command '%s'; 'raywalk --help' lists them", words[0]);
    }
    return CLI_BAD_USAGE;
}

cli_status cli_run(char **words, cli_status (*view)(cli_context *context)) {
    if (!*words) {
        print_usage(stderr);
        return CLI_BAD_USAGE;
    }
    (void)setlocale(LC_CTYPE, "");
    cli_context context = {.words = words, .log = rw_log_create()};
    cli_status status = run(&context, view);
    cli_claim_result();
    if (status == CLI_DONE && fflush(stdout) != 0) {
        rw_log_error(context.log, RW_CODE_CANNOT_WRITE, NULL, "cannot write to standard output: %s",
                     g_strerror(errno));
        status = CLI_FAILED;
    }
    cli_report(&context);
    cli_free_options(&context.options);
    rw_budget_destroy(context.budget);
    rw_log_destroy(context.log);
    // So that a script that called it stops too.
    if (cli_is_interrupted()) {
        (void)fflush(stdout);
        (void)signal(SIGINT, SIG_DFL);
        (void)raise(SIGINT);
    }
    return status;
}
