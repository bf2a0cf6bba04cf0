// Writes a picture as a PNG or a sound as a WAV, a part at a time.
#include "raywalk/output.h"

#include "media/destination.h"
#include "media/wave.h"

#include <errno.h>
#include <glib.h>
#include <png.h>
#include <string.h>

// zlib's default takes several times as long as most shaders do, for a file a fifth smaller.
enum {
    COMPRESSION_LEVEL = 2
};

struct rw_output {
    rw_destination destination;
    png_structp png;
    png_infop info;
    uint32_t width, height, rows_written;
    uint32_t samples_left;
    bool has_failed;
    char cause[256];
};

static void on_error(png_structp png, const char *message) {
    rw_output *output = png_get_error_ptr(png);
    g_strlcpy(output->cause, ferror(output->destination.stream) ? g_strerror(errno) : message,
              sizeof output->cause);
    output->has_failed = true;
    png_longjmp(png, 1);
}

static bool is_named(const char *path, const char *wanted) {
    const char *extension = strrchr(path, '.');
    return g_str_equal(path, "-") || (extension && g_ascii_strcasecmp(extension, wanted) == 0) ||
           g_str_has_prefix(path, "/dev/");
}

rw_output *rw_output_open(const rw_output_desc *desc, rw_log *log) {
    const char *extension = desc->sample_count ? ".wav" : ".png";
    if (!is_named(desc->path, extension)) {
        rw_log_add(log, RW_SEVERITY_ERROR, desc->path,
                   "cannot write the file: its name must end in %s", extension);
        return NULL;
    }
    rw_output *output = g_new0(rw_output, 1);
    output->width = desc->width;
    output->height = desc->height;
    output->samples_left = desc->sample_count;
    bool is_open = rw_destination_open(&output->destination, desc->path, log);
    if (is_open && desc->sample_count) {
        is_open = rw_write_wave_header(output->destination.stream, desc->sample_count) ||
                  rw_destination_fail(&output->destination, g_strerror(errno), log);
    }
    if (!is_open) {
        rw_output_destroy(output);
        return NULL;
    }
    output->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, output, on_error, NULL);
    output->info = png_create_info_struct(output->png);
    return output;
}

static void write_header(rw_output *output) {
    png_init_io(output->png, output->destination.stream);
    png_set_IHDR(output->png, output->info, output->width, output->height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(output->png, COMPRESSION_LEVEL);
    png_set_filter(output->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_write_info(output->png, output->info);
    png_set_filler(output->png, 0, PNG_FILLER_AFTER);
}

static void write_rows(rw_output *output, rw_rows rows) {
    if (setjmp(png_jmpbuf(output->png))) {
        return;
    }
    if (rows.first == 0) {
        write_header(output);
    }
    for (size_t row = 0; row < rows.count; row++) {
        png_write_row(output->png, &rows.pixels[row * output->width].red);
    }
    output->rows_written += rows.count;
    if (output->rows_written == output->height) {
        png_write_end(output->png, NULL);
    }
}

bool rw_output_write(rw_output *output, rw_rows rows, rw_log *log) {
    if (rows.first != output->rows_written || rows.count > output->height - rows.first) {
        return rw_destination_fail(&output->destination, "the rows do not come in order", log);
    }
    if (!output->has_failed && rows.count) {
        write_rows(output, rows);
    }
    return !output->has_failed || rw_destination_fail(&output->destination, output->cause, log);
}

bool rw_output_write_sound(rw_output *output, const rw_sample *samples, uint32_t count,
                           rw_log *log) {
    if (count > output->samples_left) {
        return rw_destination_fail(&output->destination,
                                   "there is more sound than it was opened for", log);
    }
    output->samples_left -= count;
    output->has_failed |= !rw_write_wave_samples(output->destination.stream, samples, count);
    return !output->has_failed || rw_destination_fail(&output->destination, g_strerror(errno), log);
}

bool rw_output_finish(rw_output *output, rw_log *log) {
    if (output->has_failed || output->samples_left || output->rows_written < output->height ||
        !output->destination.stream) {
        return rw_destination_fail(&output->destination, "not all of it was drawn", log);
    }
    return rw_destination_finish(&output->destination, log);
}

void rw_output_destroy(rw_output *output) {
    if (output) {
        png_destroy_write_struct(&output->png, &output->info);
        rw_destination_close(&output->destination);
        g_free(output);
    }
}

const char *rw_output_unfinished_path(const rw_output *output) {
    return output->destination.unfinished;
}
