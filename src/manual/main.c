// Writes the manual page or bash's completion, from the tables of commands and options.
#include "cli/options.h"

#include <stdio.h>

static void print_roff(const char *before, const char *text, const char *after) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "-", "\\-", 0);
    g_string_replace(escaped, "'", "\\(aq", 0);
    printf("%s%s%s", before, escaped->str, after);
}

static void print_option(const cli_option *row) {
    printf(".TP\n");
    if (row->letter) {
        printf("\\fB\\-%c\\fR, ", row->letter);
    }
    print_roff("\\fB\\-\\-", row->name, "\\fR");
    print_roff(" \\fI", row->value ? row->value : "", "\\fR\n");
    print_roff("\\&", row->help, ".\n");
    const char *separator = "For ";
    for (const cli_command *command = cli_commands; command->name; command++) {
        if (command->groups & row->group) {
            printf("%s%s", separator, command->name);
            separator = ", ";
        }
    }
    printf(".\n");
}

static void print_page(void) {
    printf(".TH RAYWALK 1 \"\" \"raywalk " RW_VERSION
           "\"\n.SH NAME\nraywalk \\- draw, film and look inside GLSL shaders\n"
           ".SH SYNOPSIS\n\\fBraywalk\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...]\n.SH DESCRIPTION\n"
           "raywalk runs shaders from Shadertoy, GLSL Sandbox, wgld.org, glslViewer and twigl, "
           "unchanged, on the CPU or a GPU.\n"
           "Given only a distance function, it supplies the camera and the light.\n.SH COMMANDS\n");
    for (const cli_command *command = cli_commands; command->name; command++) {
        printf(".TP\n\\fB%s\\fR \\fI%s\\fR\n", command->name, command->arguments);
        print_roff("", command->summary, ".\n");
    }
    printf(".SH OPTIONS\n");
    for (const cli_option *row = cli_next_option(NULL); row; row = cli_next_option(row)) {
        print_option(row);
    }
    printf(".SH EXIT STATUS\n0 when done, 1 for bad input or a failed job, and 2 for bad "
           "usage.\n.SH ENVIRONMENT\n"
           ".TP\n.B RAYWALK_CACHE\nThe folder for compiled shaders, or off.\n"
           ".TP\n.B SOURCE_DATE_EPOCH\niDate is this moment plus iTime.\n"
           ".TP\n.B NO_COLOR\nMessages have no colour.\n.SH EXAMPLES\n.nf\n");
    for (const cli_command *command = cli_commands; command->name; command++) {
        print_roff("", command->examples, "");
    }
    printf(".fi\n.SH SEE ALSO\nThe manual, in share/doc/raywalk.\n");
}

static void print_choices(const char *option, cli_namer *name_of) {
    printf("    %s) words='", option);
    for (uint32_t choice = 0; name_of(choice); choice++) {
        printf(" %s", name_of(choice));
    }
    printf("' ;;\n");
}

// Where it has no words, bash offers files.
static void print_completion(void) {
    printf("_raywalk() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n    [[ $word == -* ]] "
           "&& case ${COMP_WORDS[1]} in\n");
    for (const cli_command *command = cli_commands; command->name; command++) {
        printf("    %s) words='--help", command->name);
        for (const cli_option *row = cli_next_option(NULL); row; row = cli_next_option(row)) {
            if (command->groups & row->group) {
                printf(" --%s", row->name);
            }
        }
        printf("' ;;\n");
    }
    printf("    esac\n    case ${COMP_WORDS[COMP_CWORD - 1]} in\n");
    print_choices("--device", rw_device_kind_name);
    print_choices("--dialect", rw_dialect_name);
    print_choices("--pass", rw_pass_name);
    print_choices("--shade", rw_shade_name);
    printf("    esac\n    ((COMP_CWORD == 1)) && words='--help --version");
    for (const cli_command *command = cli_commands; command->name; command++) {
        printf(" %s", command->name);
    }
    printf("'\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\ncomplete -o "
           "default -F _raywalk raywalk\n");
}

int main(int argc, char **argv) {
    if (argc != 3 || !freopen(argv[2], "w", stdout)) {
        (void)fputs("Usage: raywalk-manual page|completion FILE\n", stderr);
        return CLI_BAD_USAGE;
    }
    (g_str_equal(argv[1], "page") ? print_page : print_completion)();
    return fflush(stdout) == 0 ? CLI_DONE : CLI_FAILED;
}
