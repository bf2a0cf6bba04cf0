// Checks what is written, and hands it to an encoder a row at a time.
#include "raywalk/output.h"

#include "base/budget.h"
#include "base/float_mode.h"
#include "base/log.h"
#include "media/destination.h"
#include "media/formats.h"
#include "media/seal.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    DEFAULT_QUALITY = 90,
    MOST_SAMPLES = (UINT32_MAX - 64) / 4 // that a WAV can count
};

struct rw_output {
    rw_arena *arena;
    rw_destination destination;
    const rw_format_info *format;
    bool is_film;
    rw_encoder *encoder;
    uint64_t rows_written; // over all frames
    uint32_t samples_left;
};

static rw_format format_of(const rw_output_desc *desc) {
    return desc->format ? desc->format : rw_format_of_path(desc->path);
}

rw_values rw_output_values(const rw_output_desc *desc) {
    const rw_format_info *format = rw_format_describe(format_of(desc));
    if (format_of(desc) == RW_FORMAT_EXR || (format && format->has_32_bits && desc->bits == 32)) {
        return RW_VALUES_UNCLAMPED;
    }
    return format && format->has_16_bits && desc->bits == 16 ? RW_VALUES_FLOATS : RW_VALUES_BYTES;
}

static const char *find_fault(rw_arena *arena, const rw_output_desc *desc,
                              const rw_format_info *format) {
    if (!format) {
        return "its name must end in .png, .jpg, .exr, .npy, .rgba, .mp4, .webm, .mov, .gif, .y4m "
               "or .wav";
    }
    if (format->medium != RW_MEDIUM_SOUND &&
        (!desc->width || !desc->height || MAX(desc->width, desc->height) > RW_MAX_PICTURE_SIDE)) {
        return rw_arena_printf(arena, "a side must be from 1 to %d pixels", RW_MAX_PICTURE_SIDE);
    }
    if (desc->quality > 100 || !(desc->fps >= 0 && isfinite(desc->fps))) {
        return "the quality must be from 1 to 100, and the frame rate above 0";
    }
    if (desc->sample_count > MOST_SAMPLES) {
        return "its sound is longer than a WAV can be";
    }
    return desc->comment && strlen(desc->comment) >= sizeof(rw_still_survey){0}.comment
               ? "the comment is too long"
               : NULL;
}

static rw_output_desc settle(rw_arena *arena, rw_output_desc desc, const rw_format_info *format) {
    desc.format = format_of(&desc);
    desc.path = NULL;
    desc.budget = NULL;
    if (!(desc.bits == 16 && format->has_16_bits) && !(desc.bits == 32 && format->has_32_bits)) {
        desc.bits = format->has_8_bits ? 8 : 32;
    }
    desc.has_depth &= desc.format == RW_FORMAT_EXR;
    desc.has_alpha = (desc.has_alpha && format->has_alpha) || desc.format == RW_FORMAT_RGBA;
    desc.quality = desc.quality ? desc.quality : DEFAULT_QUALITY;
    desc.fps = desc.fps > 0 ? desc.fps : RW_DEFAULT_FPS;
    desc.sample_count = format->has_sound ? desc.sample_count : 0;
    desc.comment = desc.comment && !format->is_raw
                       ? rw_arena_printf(arena, RW_COMMENT_MARK "%s\n", desc.comment)
                       : NULL;
    return desc;
}

static bool is_well(const rw_output *output, rw_log *log) {
    return !output->encoder->cause ||
           rw_destination_fail(&output->destination, output->encoder->cause, log);
}

static void start_encoder(rw_output *output, const rw_output_desc *desc, rw_log *log) {
    rw_encoder base = {.arena = output->arena,
                       .desc = settle(output->arena, *desc, output->format)};
    base.is_opaque = base.desc.has_alpha && !desc->has_alpha;
    if (output->is_film) {
        base.frame = rw_budget_allocate(rw_budget_part_in(output->arena, desc->budget),
                                        rw_packed_size(&base.desc) * desc->height,
                                        "a frame of the film", log);
        if (!rw_arena_adopt(output->arena, base.frame, g_free)) {
            return;
        }
    }
    base.file = output->destination.file;
    output->encoder = rw_start_encoder(&base);
    output->samples_left = base.desc.sample_count;
}

rw_output *rw_output_open(const rw_output_desc *desc, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(desc, log) || !RW_IS_GIVEN(desc->path, log)) {
        return NULL;
    }
    const rw_format_info *format = rw_format_describe(format_of(desc));
    rw_arena *arena = rw_arena_create();
    const char *fault = find_fault(arena, desc, format);
    if (fault) {
        rw_log_error(log, RW_CODE_CANNOT_WRITE, desc->path, "cannot write the file: %s", fault);
        rw_arena_destroy(arena);
        return NULL;
    }
    rw_output *output = g_new(rw_output, 1);
    *output = (rw_output){.arena = arena,
                          .format = format,
                          .is_film = format->medium == RW_MEDIUM_FILM ||
                                     (format->is_raw && desc->frame_count)};
    if (rw_destination_open(&output->destination, desc->path, log)) {
        start_encoder(output, desc, log);
    }
    if (!output->encoder || !is_well(output, log)) {
        rw_output_destroy(output);
        return NULL;
    }
    if (output->encoder->warning) {
        rw_log_warning(log, RW_CODE_PLAYBACK, desc->path, "%s", output->encoder->warning);
    }
    return output;
}

bool rw_output_write(rw_output *output, rw_rows rows, rw_log *log) {
    return rw_output_write_with_depth(output, rows, NULL, log);
}

bool rw_output_write_with_depth(rw_output *output, rw_rows rows, const float *depths, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(output, log) ||
        (rows.count && !rows.colours && !RW_IS_GIVEN(rows.pixels, log))) {
        return false;
    }
    rw_encoder *encoder = output->encoder;
    size_t width = encoder->desc.width;
    uint32_t height = encoder->desc.height;
    if (!encoder->write_row || output->samples_left || output->destination.is_finished) {
        rw_encoder_fail(encoder, "it takes no rows now");
    } else if (encoder->desc.has_depth && !depths && rows.count) {
        rw_encoder_fail(encoder, "its rows need their depths");
    } else if (rows.count > height - rows.first ||
               rows.first !=
                   (output->is_film ? output->rows_written % height : output->rows_written)) {
        rw_encoder_fail(encoder, "the rows do not come in order");
    }
    uint32_t at_once = encoder->takes_many_rows ? rows.count : 1;
    for (uint32_t row = 0; !encoder->cause && row < rows.count;
         row += at_once, output->rows_written += at_once) {
        encoder->depths = depths ? depths + row * width : NULL;
        encoder->write_row(encoder, (rw_rows){rows.colours ? NULL : rows.pixels + row * width,
                                              rows.colours ? rows.colours + row * width : NULL,
                                              rows.first + row, at_once});
    }
    return is_well(output, log);
}

bool rw_output_write_sound(rw_output *output, const rw_sample *samples, uint32_t count,
                           rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(output, log) || (count && !RW_IS_GIVEN(samples, log))) {
        return false;
    }
    if (count > output->samples_left) {
        rw_encoder_fail(output->encoder, "there is more sound than it was opened for");
    }
    if (count && !output->encoder->cause) {
        output->samples_left -= count;
        output->encoder->write_sound(output->encoder, samples, count);
    }
    return is_well(output, log);
}

bool rw_output_is_full(const rw_output *output) {
    return output->encoder->is_full;
}

// A film's encoder holds a frame until its last row.
void rw_output_drop_partial_frame(rw_output *output) {
    if (output->is_film) {
        output->rows_written -= output->rows_written % output->encoder->desc.height;
    }
}

void rw_output_rename(rw_output *output, const char *path) {
    rw_destination_rename(&output->destination, path);
}

bool rw_output_finish(rw_output *output, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(output, log)) {
        return false;
    }
    rw_encoder *encoder = output->encoder;
    bool lacks_rows = encoder->write_row &&
                      (!output->rows_written || output->rows_written % encoder->desc.height);
    if (lacks_rows || output->samples_left || output->destination.is_finished) {
        rw_encoder_fail(encoder, "not all of it was drawn");
    }
    if (encoder->finish && !encoder->cause) {
        encoder->finish(encoder);
    }
    if (!encoder->cause && encoder->desc.comment && output->format->medium == RW_MEDIUM_STILL &&
        output->destination.unfinished && !rw_seal(encoder->file)) {
        rw_encoder_fail(encoder, g_strerror(errno));
    }
    return is_well(output, log) && rw_destination_finish(&output->destination, log);
}

void rw_output_destroy(rw_output *output) {
    if (output) {
        rw_arena_destroy(output->arena);
        rw_destination_close(&output->destination);
        g_free(output);
    }
}

const char *rw_output_unfinished_path(const rw_output *output) {
    return output->destination.unfinished;
}
