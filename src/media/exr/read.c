// Reads OpenEXR that is stored by rows.
#include "media/exr/channels.h"
#include "media/reading.h"

#include <sys/stat.h>
#include <unistd.h>

static int64_t read_bytes(G_GNUC_UNUSED exr_const_context_t context, void *file, void *bytes,
                          uint64_t size, uint64_t offset,
                          G_GNUC_UNUSED exr_stream_error_func_ptr_t complain) {
    return pread(fileno(file), bytes, size, (off_t)offset);
}

static int64_t size_of(G_GNUC_UNUSED exr_const_context_t context, void *file) {
    struct stat facts;
    return fstat(fileno(file), &facts) == 0 ? facts.st_size : -1;
}

static exr_result_t open_file(FILE *file, exr_context_t *context, exr_attr_box2i_t *window) {
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = rw_exr_ignore;
    setup.user_data = file;
    setup.read_fn = read_bytes;
    setup.size_fn = size_of;
    exr_result_t result = exr_start_read(context, "input", &setup);
    return result ? result : exr_get_data_window(*context, 0, window);
}

static exr_result_t read_chunk(exr_context_t context, const exr_chunk_info_t *chunk,
                               rw_colour *rows, uint32_t width) {
    exr_decode_pipeline_t pipeline = {0};
    exr_result_t result = exr_decoding_initialize(context, 0, chunk, &pipeline);
    for (size_t i = 0; i < (size_t)chunk->height * width; i++) {
        rows[i] = (rw_colour){.alpha = 1};
    }
    rw_exr_aim(pipeline.channels, pipeline.channel_count, rows, width);
    result = result ? result : exr_decoding_choose_default_routines(context, 0, &pipeline);
    result = result ? result : exr_decoding_run(context, 0, &pipeline);
    exr_decoding_destroy(context, &pipeline);
    return result;
}

void rw_decode_exr(FILE *file, rw_reading *reading) {
    exr_context_t context = NULL;
    exr_attr_box2i_t window = {0};
    exr_result_t result = open_file(file, &context, &window);
    uint32_t width = (uint32_t)window.max.x - (uint32_t)window.min.x + 1;
    uint32_t height = (uint32_t)window.max.y - (uint32_t)window.min.y + 1;
    bool has_room = !result && rw_reserve_picture(reading, width, height, true);
    exr_chunk_info_t chunk = {0};
    for (uint32_t row = 0; has_room && !result && row < height; row += (uint32_t)chunk.height) {
        result = exr_read_scanline_chunk_info(context, 0, window.min.y + (int)row, &chunk);
        result = result ? result
                        : read_chunk(context, &chunk,
                                     reading->picture->colours + (size_t)row * width, width);
    }
    if (result) {
        g_strlcpy(reading->cause, exr_get_default_error_message(result), sizeof reading->cause);
    }
    exr_finish(&context);
}

bool rw_exr_is_whole(FILE *file) {
    exr_context_t context = NULL;
    exr_attr_box2i_t window;
    exr_chunk_info_t chunk;
    bool is_whole = !open_file(file, &context, &window) &&
                    !exr_read_scanline_chunk_info(context, 0, window.max.y, &chunk) &&
                    (int64_t)(chunk.data_offset + chunk.packed_size) <= size_of(context, file);
    exr_finish(&context);
    return is_whole;
}
