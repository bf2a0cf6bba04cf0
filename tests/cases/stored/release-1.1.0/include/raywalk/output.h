// Files of pictures, films and sound.
#ifndef RAYWALK_OUTPUT_H
#define RAYWALK_OUTPUT_H

#include "raywalk/render.h"

typedef enum rw_format {
    RW_FORMAT_AUTO, // by the extension of the path
    RW_FORMAT_PNG,
    RW_FORMAT_JPEG,
    RW_FORMAT_EXR,
    RW_FORMAT_MP4,
    RW_FORMAT_WEBM,
    RW_FORMAT_MOV,
    RW_FORMAT_GIF,
    RW_FORMAT_Y4M,
    RW_FORMAT_WAV,
    RW_FORMAT_NPY,  // NumPy's array, of (height, width, channels)
    RW_FORMAT_RGBA, // four channels and no header
} rw_format;

typedef enum rw_medium {
    RW_MEDIUM_STILL,
    RW_MEDIUM_FILM,
    RW_MEDIUM_SOUND,
} rw_medium;

typedef struct rw_format_info {
    const char *name;
    const char *extension; // with its dot
    rw_medium medium;
    bool has_8_bits, has_16_bits;
    bool has_alpha, has_quality, has_sound;
    bool uses_ffmpeg;
    bool has_32_bits; // as floats
    bool is_raw;      // it keeps no comment, and with a `frame_count` it is a film
} rw_format_info;

// NULL for RW_FORMAT_AUTO, and past the last one.
RW_API const rw_format_info *rw_format_describe(rw_format format);
// RW_FORMAT_AUTO if its extension names none.
RW_API rw_format rw_format_of_path(const char *path);

// A file being written. It takes its name only when it is finished and on the disk, so a
// failure leaves an earlier file of that name whole.
typedef struct rw_output rw_output;

// What a format does not have is ignored.
typedef struct rw_output_desc {
    const char *path; // "-" is standard output
    rw_format format;
    uint32_t width, height;
    uint32_t bits; // of a channel; default 8, or for OpenEXR 32
    bool has_alpha;
    uint32_t quality;                  // from 1 to 100; default 90
    double fps;                        // default 60
    uint32_t sample_count;             // of sound; 0 for a silent film
    const char *const *ffmpeg_options; // for its output, after ours; ends with NULL
    const char *comment;               // one line of ASCII, under 1,000 bytes, kept in a still
    // For OpenEXR, as compositors expect it: the sRGB curve is taken off the colours, and they are
    // multiplied by any alpha that is kept.
    bool is_linear;
    rw_budget *budget; // for the frame that a film holds; cancelling it does not stop the writing
    uint32_t threads;  // that may convert the colours of a Y4M film; default 1
    bool has_depth;    // for OpenEXR: a channel Z, which rw_output_write_with_depth fills
    // For a raw format: it is a film of so many frames. An array has one more axis for them, whose
    // length is corrected if it is finished with another number; on a pipe that fails.
    uint32_t frame_count;
    RW_RESERVED(4);
} rw_output_desc;

// What a renderer should give for such a file. Any other values are converted.
RW_API rw_values rw_output_values(const rw_output_desc *desc);

RW_API rw_output *rw_output_open(const rw_output_desc *desc, rw_log *log);
// The rows must come in order, and in a film one frame after another.
RW_API bool rw_output_write(rw_output *output, rw_rows rows, rw_log *log);
// The same, with a depth for each of their pixels.
RW_API bool rw_output_write_with_depth(rw_output *output, rw_rows rows, const float *depths,
                                       rw_log *log);
// All of a film's sound comes before its first rows. It is cut off where the frames end.
RW_API bool rw_output_write_sound(rw_output *output, const rw_sample *samples, uint32_t count,
                                  rw_log *log);
// Whether a film takes no more frames, because its `ffmpeg_options` have ended it. Later rows are
// dropped, and it is finished as usual.
RW_API bool rw_output_is_full(const rw_output *output);
// Forgets the rows of a film's last frame if it lacks some, so that those before can be finished.
RW_API void rw_output_drop_partial_frame(rw_output *output);
// Has the file take another name, in the same folder, when it is finished.
RW_API void rw_output_rename(rw_output *output, const char *path);
RW_API bool rw_output_finish(rw_output *output, rw_log *log);
// Throws the file away unless it was finished.
RW_API void rw_output_destroy(rw_output *output);
// The unfinished file, to be removed if a signal ends the program; NULL if there is none.
RW_API const char *rw_output_unfinished_path(const rw_output *output);
// If a file has such a name, without its folder, this gives the name that it was to take. That is
// how those that a killed program left can be found.
RW_API bool rw_name_when_finished(const char *unfinished, char *name, size_t size);

// Writes any file as safely as an rw_output does.
RW_API bool rw_save_file(const char *path, const void *bytes, size_t size, rw_log *log);

// PNG, JPEG, WebP, OpenEXR, Radiance, BMP or GIF, told apart by content, as pixels. It is turned
// upright as its EXIF data says, and no gamma or colour profile is applied. The last two need
// ffmpeg.
RW_API rw_picture *rw_picture_read(const char *path, rw_log *log);
// The same, but what has more than 8 bits comes as colours.
RW_API rw_picture *rw_picture_read_fully(const char *path, rw_log *log);
RW_API void rw_picture_destroy(rw_picture *picture);

// How far a picture is from the one that was expected, in red, green and blue.
typedef struct rw_comparison {
    uint32_t tolerance;               // of 255; the caller sets it, and leaves the rest zero
    uint64_t miss_count;              // of the pixels that differ by more
    uint32_t worst, worst_x, worst_y; // the greatest difference, and where, from the bottom left
    RW_RESERVED(4);
} rw_comparison;

// Adds some rows to a comparison with a picture of pixels. A `map` gets the misses in red, over a
// dim copy of the rows. It has the size of the expected picture, and may be that picture or NULL.
RW_API bool rw_compare_rows(const rw_picture *expected, rw_rows rows, rw_comparison *comparison,
                            rw_picture *map, rw_log *log);

// What a PNG, JPEG or OpenEXR file says of itself.
typedef struct rw_still_survey {
    bool is_whole;      // it is neither cut short nor damaged
    char comment[1000]; // that rw_output put there, or else empty
    RW_RESERVED(4);
} rw_still_survey;

RW_API bool rw_survey_still(const char *path, rw_still_survey *survey, rw_log *log);
// The same from the file's start alone, which is far quicker. `is_whole` is left false.
RW_API bool rw_read_still_comment(const char *path, rw_still_survey *survey, rw_log *log);

typedef struct rw_sound {
    rw_sample *samples; // at RW_SAMPLE_RATE
    size_t count;
} rw_sound;

// Any sound that ffmpeg reads, up to six hours of it. If it is cut short, the log has a note.
RW_API rw_sound *rw_sound_read(const char *path, rw_log *log);
RW_API void rw_sound_destroy(rw_sound *sound);

#endif
