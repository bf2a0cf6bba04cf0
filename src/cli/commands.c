// Picks the command and runs it.
#include "cli/cli.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

static const cli_command commands[] = {
    {"render", "FILE", "Draw a picture, a film, numbered frames or a sound; - is standard input",
     CLI_FILE | CLI_SOURCE | CLI_EXPORT | CLI_DRAWING | CLI_OUTPUT | CLI_REPORT, 1, 1, cli_render},
    {"check", "FILE...", "Compile shaders and report their faults",
     CLI_CHECK | CLI_SOURCE | CLI_EXPORT | CLI_DRAWING | CLI_REPORT, 1, UINT32_MAX, cli_check},
    {"bench", "FILE", "Time a shader",
     CLI_SOURCE | CLI_EXPORT | CLI_DRAWING | CLI_TIMING | CLI_REPORT, 1, 1, cli_bench},
    {"view", "FILE", "Show a shader in a window, and follow it as it is edited",
     CLI_SOURCE | CLI_EXPORT | CLI_DRAWING, 1, 1, NULL},
    {"probe", "FILE", "Show the values inside one pixel, line by line",
     CLI_PROBE | CLI_SOURCE | CLI_EXPORT | CLI_DRAWING | CLI_REPORT, 1, 1, cli_probe},
    {"profile", "FILE", "Show where the work goes, by line and by pixel",
     CLI_PAGE | CLI_SOURCE | CLI_EXPORT | CLI_DRAWING | CLI_REPORT, 1, 1, cli_profile},
    {"unpack", "FILE DIR", "Write a Shadertoy export as a folder of plain files", CLI_EXPORT, 2, 2,
     cli_unpack},
    {"join", "PATTERN", "Make a film, named by -o, of numbered frames such as f%04d.png",
     CLI_FILE | CLI_REPORT, 1, 1, cli_join},
    {"new", "FILE", "Write a scene to start from; it never overwrites", 0, 1, 1, cli_new},
    {"devices", "", "List what raywalk can run on", CLI_REPORT, 0, 0, cli_devices},
};

static void print_usage(FILE *stream) {
    (void)fputs("Usage: raywalk COMMAND [OPTION...]\n\nRuns shaders from Shadertoy, GLSL Sandbox, "
                "wgld.org, glslViewer and twigl.\n\n",
                stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        (void)fprintf(stream, "  %-8s %-8s %s\n", commands[i].name, commands[i].arguments,
                      commands[i].summary);
    }
    (void)fputs("\n'raywalk COMMAND --help' lists a command's options.\n", stream);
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
    for (const cli_command *command = commands; command < commands + G_N_ELEMENTS(commands);
         command++) {
        if (g_str_equal(command->name, words[0])) {
            if (!cli_parse_options(command, words, &context->options, context->log)) {
                return CLI_BAD_USAGE;
            }
            return (command->run ? command->run : view)(context);
        }
        rw_suggestion_offer(&nearest, command->name);
    }
    if (nearest.best) {
        rw_log_add(context->log, RW_SEVERITY_ERROR, NULL,
                   "there is no command '%s'; did you mean '%s'?", words[0], nearest.best);
    } else if (g_file_test(words[0], G_FILE_TEST_EXISTS)) {
        rw_log_add(context->log, RW_SEVERITY_ERROR, NULL,
                   "a command must come first, as in 'raywalk render %s'", words[0]);
    } else {
        rw_log_add(context->log, RW_SEVERITY_ERROR, NULL,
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
    if (status == CLI_DONE && fflush(stdout) != 0) {
        rw_log_add(context.log, RW_SEVERITY_ERROR, NULL, "cannot write to standard output: %s",
                   g_strerror(errno));
        status = CLI_FAILED;
    }
    cli_report(&context);
    cli_free_options(&context.options);
    rw_log_destroy(context.log);
    // So that a script that called it stops too.
    if (cli_is_interrupted()) {
        (void)fflush(stdout);
        (void)signal(SIGINT, SIG_DFL);
        (void)raise(SIGINT);
    }
    return status;
}
