// The options of `mesh`.
#include "cli/options.h"

static rw_mesh_desc *desc_of(const cli_argument *given) {
    return &given->options->mesh.desc;
}

static bool parse_cell(cli_argument *given) {
    return cli_read_numbers(given, 1, &desc_of(given)->cell) && desc_of(given)->cell > 0;
}

static bool parse_bounds(cli_argument *given) {
    double ends[6] = {0};
    bool is_read = cli_read_numbers(given, 6, ends);
    given->options->mesh.bounds =
        (rw_box){{ends[0], ends[1], ends[2]}, {ends[3], ends[4], ends[5]}};
    desc_of(given)->bounds = &given->options->mesh.bounds;
    return is_read && ends[0] < ends[3] && ends[1] < ends[4] && ends[2] < ends[5];
}

static bool parse_level(cli_argument *given) {
    return cli_read_numbers(given, 1, &desc_of(given)->level);
}

static bool parse_deviation(cli_argument *given) {
    desc_of(given)->deviation = &given->options->mesh.deviation;
    return cli_read_numbers(given, 1, &given->options->mesh.deviation) &&
           *desc_of(given)->deviation >= 0;
}

static bool parse_triangles(cli_argument *given) {
    return cli_read_count(given, 4, UINT32_MAX, &desc_of(given)->triangles);
}

static bool parse_fit(cli_argument *given) {
    return cli_read_numbers(given, 1, &desc_of(given)->fit) && desc_of(given)->fit > 0;
}

static const char *name_of_axis(uint32_t choice) {
    static const char *const names[] = {"y", "z", NULL};
    return names[choice];
}

static bool parse_file_up(cli_argument *given) {
    uint32_t choice = 0;
    bool is_read = cli_read_choice(given, name_of_axis, &choice);
    desc_of(given)->up = RW_UP_Y + choice;
    return is_read;
}

static bool parse_file(cli_argument *given) {
    return rw_mesh_format_of_path(given->text) && cli_parse_output(given);
}

const cli_option cli_mesh_table[] = {
    {"output", 'o', CLI_MESH, parse_file, "OUT",
     "A .stl, .3mf, .glb, .obj or .ply (default: the shader's name, as .stl)"},
    {"cell", 0, CLI_MESH, parse_cell, "SIZE",
     "The finest detail, above 0 (default: about 1/256 of the longest side)"},
    {"bounds", 0, CLI_MESH, parse_bounds, "X0,Y0,Z0,X1,Y1,Z1",
     "Cut the solid to the box from a low corner to a high one"},
    {"level", 0, CLI_MESH, parse_level, "D",
     "The solid is where the distance is below this (default: 0)"},
    {"deviation", 0, CLI_MESH, parse_deviation, "D",
     "How far simplifying may move the surface (default: a tenth of a cell)"},
    {"triangles", 0, CLI_MESH, parse_triangles, "N", "Simplify until there are at most so many"},
    {"fit", 0, CLI_MESH, parse_fit, "MM", "Scale the longest side to this length, above 0"},
    {"file-up", 0, CLI_MESH, parse_file_up, "y|z",
     "The file's axis for up (default: z for STL and 3MF, otherwise y)"},
    {0},
};
