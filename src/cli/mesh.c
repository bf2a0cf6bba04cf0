// raywalk mesh
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/paths.h"
#include "cli/progress.h"

static bool follow(void *progress, double share) {
    cli_show_progress(progress, share);
    return true;
}

static rw_vector size_of(rw_box box) {
    return (rw_vector){box.high.x - box.low.x, box.high.y - box.low.y, box.high.z - box.low.z};
}

static json_t *box_as_json(rw_box box) {
    return json_pack("[ffffff]", box.low.x, box.low.y, box.low.z, box.high.x, box.high.y,
                     box.high.z);
}

static void print_json(const cli_context *context, const char *path, const rw_mesh_info *mesh) {
    json_t *result = cli_verdict_as_json(context, mesh);
    json_object_set_new(result, "files", json_pack("[o*]", mesh ? cli_json_text(path) : NULL));
    if (mesh) {
        rw_vector size = size_of(mesh->extent);
        json_object_update_new(result, json_pack("{s:[fff], s:o, s:f, s:f}", "size", size.x, size.y,
                                                 size.z, "extent", box_as_json(mesh->extent),
                                                 "volume", mesh->volume, "area", mesh->area));
        json_object_update_new(result, json_pack("{s:I, s:I, s:I, s:I}", "triangles",
                                                 (json_int_t)mesh->triangle_count, "vertices",
                                                 (json_int_t)mesh->vertex_count, "parts",
                                                 (json_int_t)mesh->part_count, "cavities",
                                                 (json_int_t)mesh->cavity_count));
        json_object_update_new(result, json_pack("{s:f, s:o, s:b, s:b}", "cell", mesh->cell,
                                                 "bounds", box_as_json(mesh->bounds), "thin_walls",
                                                 mesh->has_thin_walls, "touches_bounds",
                                                 mesh->touches_bounds));
    }
    cli_print_json(result);
}

static void print_summary(const rw_mesh_info *mesh) {
    rw_vector size = size_of(mesh->extent);
    printf("size       %.5g x %.5g x %.5g\n", size.x, size.y, size.z);
    printf("volume     %.6g\narea       %.6g\n", mesh->volume, mesh->area);
    printf("triangles  %zu, from cells of %g\nparts      %zu", mesh->triangle_count, mesh->cell,
           mesh->part_count);
    if (mesh->cavity_count) {
        printf(", of which %zu %s", mesh->cavity_count,
               mesh->cavity_count == 1 ? "is a cavity" : "are cavities");
    }
    (void)putchar('\n');
}

cli_status cli_mesh(cli_context *context) {
    const cli_options *options = &context->options;
    g_autofree char *path =
        options->output ? g_strdup(options->output) : cli_default_path(options, ".stl");
    cli_progress progress = cli_begin_progress(context, "meshing", 1);
    rw_renderer_desc shader = options->renderer;
    shader.progress = (rw_progress){follow, &progress};
    rw_mesh_desc desc = options->mesh.desc;
    desc.frame = options->frame;
    desc.up = desc.up ? desc.up : rw_mesh_format_up(rw_mesh_format_of_path(path));

    rw_mesh_file *file = rw_mesh_file_open(path, context->log);
    const char *unfinished = file ? rw_mesh_file_unfinished_path(file) : NULL;
    cli_guard_file(unfinished);
    rw_mesh *mesh = file ? rw_mesh_create(&shader, &desc, context->log) : NULL;
    cli_clear_bar(context);
    bool is_done = cli_report(context) && mesh && rw_mesh_file_write(file, mesh, context->log);
    cli_release_file(unfinished);
    rw_mesh_file_destroy(file);
    cli_report(context);
    if (options->wants_json) {
        print_json(context, path, is_done ? rw_mesh_describe(mesh) : NULL);
    } else if (is_done) {
        print_summary(rw_mesh_describe(mesh));
    }
    rw_mesh_destroy(mesh);
    return is_done ? CLI_DONE : CLI_FAILED;
}
