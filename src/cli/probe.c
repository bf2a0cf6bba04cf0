// raywalk probe
#include "cli/json.h"

static const char *const kind_names[] = {[RW_PROBED_VARIABLE] = "variable",
                                         [RW_PROBED_CALL] = "call",
                                         [RW_PROBED_RETURN] = "return",
                                         [RW_PROBED_TEST] = "test",
                                         [RW_PROBED_LOOP] = "loop"};

static json_t *sighting_as_json(rw_sighting value) {
    return cli_numbers_as_json(value.numbers, value.count);
}

static json_t *place_as_json(const rw_probed *place) {
    json_t *result = json_pack("{s:s, s:I, s:I}", "kind", kind_names[place->kind], "column",
                               (json_int_t)place->column, "times", (json_int_t)place->times);
    if (place->kind == RW_PROBED_LOOP) {
        json_object_update_new(
            result, json_pack("{s:I, s:I, s:s?, s:o?}", "turns", (json_int_t)place->turns,
                              "last_turns", (json_int_t)place->last_turns, "exit", place->exit,
                              "exit_line", place->exit ? json_integer(place->exit_line) : NULL));
    } else {
        json_object_update_new(result,
                               json_pack("{s:s, s:s, s:o, s:o, s:o*}", "name", place->name, "type",
                                         place->type, "first", sighting_as_json(place->first),
                                         "last", sighting_as_json(place->last), "times_true",
                                         place->kind == RW_PROBED_TEST
                                             ? json_integer((json_int_t)place->times_true)
                                             : NULL));
    }
    return result;
}

static json_t *lines_as_json(const rw_probe *probe) {
    json_t *lines = json_array();
    json_t *values = NULL;
    for (size_t i = 0; i < probe->place_count; i++) {
        const rw_probed *place = &probe->places[i];
        if (!i || place[-1].line != place->line) {
            json_t *line = cli_line_as_json(&probe->lines[place->line]);
            values = json_array();
            json_object_set_new(line, "values", values);
            json_array_append_new(lines, line);
        }
        json_array_append_new(values, place_as_json(place));
    }
    return lines;
}

static json_t *probe_as_json(const rw_probe *probe) {
    json_t *watched = json_array();
    for (size_t i = 0; i < probe->watched_count; i++) {
        const rw_watched *row = &probe->watched[i];
        json_array_append_new(watched, json_pack("{s:s, s:s, s:I, s:I, s:o}", "name", row->name,
                                                 "file", probe->lines[row->line].file, "line",
                                                 (json_int_t)probe->lines[row->line].number, "turn",
                                                 (json_int_t)row->turn, "value",
                                                 sighting_as_json(row->value)));
    }
    json_t *fault = probe->fault ? json_pack("{s:s}", "message", probe->fault->text) : NULL;
    if (fault && probe->fault->line) {
        json_object_update_new(fault, cli_line_as_json(probe->fault->line));
        json_object_set_new(fault, "column", json_integer(probe->fault->column));
    }
    const double colour[] = {probe->colour.red, probe->colour.green, probe->colour.blue,
                             probe->colour.alpha};
    return json_pack("{s:o?, s:b, s:o, s:o, s:I, s:o?}", "colour",
                     probe->has_ended ? cli_numbers_as_json(colour, G_N_ELEMENTS(colour)) : NULL,
                     "discarded", probe->is_discarded, "lines", lines_as_json(probe), "watch",
                     watched, "unlisted", (json_int_t)probe->unlisted_count, "fault", fault);
}

cli_status cli_probe(cli_context *context) {
    const cli_options *options = &context->options;
    rw_renderer_desc shader = options->renderer;
    if (!options->probe.has_pixel && !shader.width) {
        shader.width = RW_DEFAULT_WIDTH;
        shader.height = RW_DEFAULT_HEIGHT;
    }
    rw_probe_desc desc = {
        .frame = options->frame,
        .x = options->probe.has_pixel ? options->probe.pixel[0] : shader.width / 2,
        .y = options->probe.has_pixel ? options->probe.pixel[1] : shader.height / 2,
        .watch = (const char *const *)options->probe.watched->pdata,
        .file = options->show.file,
        .line = options->show.desc.line};
    rw_probe *probe = rw_probe_create(&shader, &desc, context->log);
    if (probe && !options->wants_json) {
        cli_print_probe(probe, desc.x, desc.y);
    }
    bool is_done = cli_report(context);
    if (options->wants_json) {
        json_t *result = json_pack("{s:b, s:o, s:[I, I]}", "ok", is_done, "diagnostics",
                                   cli_diagnostics_as_json(context, 0), "pixel", (json_int_t)desc.x,
                                   (json_int_t)desc.y);
        if (probe) {
            json_object_update_new(result, probe_as_json(probe));
        }
        cli_print_json(result);
    }
    rw_probe_destroy(probe);
    return is_done ? CLI_DONE : CLI_FAILED;
}
