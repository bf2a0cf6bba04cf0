// Feeds a film to ffmpeg. The frames go through a socket, since writing to a pipe whose reader has
// ended would end the whole program.
#include "base/io.h"
#include "media/codecs.h"
#include "media/ffmpeg.h"
#include "media/nut.h"

#include <errno.h>
#include <math.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    PACKET_SAMPLES = 4096
};

typedef struct {
    rw_encoder base;
    GStrv arguments;
    FILE *sound_file; // with no name; it holds the samples until their frames come
    rw_encoder sound; // which writes to it
    rw_ffmpeg ffmpeg;
    int socket; // while ffmpeg runs
    uint64_t frames_sent, samples_sent;
} video_encoder;

static void fail_to_keep_sound(video_encoder *state, const char *cause) {
    rw_encoder_fail(&state->base,
                    rw_arena_printf(state->base.arena,
                                    "its sound cannot be kept in a temporary file: %s", cause));
}

static void write_sound(rw_encoder *encoder, const rw_sample *samples, size_t count) {
    video_encoder *state = (video_encoder *)encoder;
    rw_put_samples(&state->sound, samples, count);
    if (state->sound.cause) {
        fail_to_keep_sound(state, state->sound.cause);
    }
}

// The user's options may tell it to end before the frames do.
static void stop(video_encoder *state) {
    g_autofree char *said = NULL;
    close(state->socket);
    state->base.is_full = true;
    if (!rw_ffmpeg_stop(&state->ffmpeg, true, &said)) {
        rw_encoder_fail(&state->base, rw_arena_printf(state->base.arena, "ffmpeg failed: %.600s",
                                                      said ? said : "it did not say why"));
    }
}

static void send_bytes(video_encoder *state, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size && state->ffmpeg.process;) {
        ssize_t sent = send(state->socket, bytes + done, size - done, MSG_NOSIGNAL);
        if (sent >= 0) {
            done += (size_t)sent;
        } else if (errno != EINTR) {
            stop(state);
        }
    }
}

static void send_packet(video_encoder *state, rw_nut_stream stream, uint64_t time,
                        const uint8_t *bytes, size_t size) {
    g_autoptr(GByteArray) header = rw_nut_packet_header(&state->base.desc, stream, time, size);
    send_bytes(state, header->data, header->len);
    send_bytes(state, bytes, size);
}

static void start(video_encoder *state) {
    int ends[2];
    if ((state->sound_file && lseek(state->sound.file, 0, SEEK_SET) < 0) ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        rw_encoder_fail(&state->base, g_strerror(errno));
        return;
    }
    g_autoptr(GError) error = NULL;
    state->socket = ends[1];
    if (!rw_ffmpeg_start(&state->ffmpeg, "ffmpeg", (const char *const *)state->arguments,
                         (rw_ffmpeg_files){ends[0], state->base.file, -1}, &error)) {
        rw_encoder_fail(&state->base, error->message);
        close(ends[1]);
    }
    close(ends[0]);
    g_autoptr(GByteArray) header = rw_nut_header(&state->base.desc);
    send_bytes(state, header->data, header->len);
}

static void send_sound_of_frames(video_encoder *state) {
    const rw_output_desc *desc = &state->base.desc;
    uint64_t end = (uint64_t)fmin(ceil((double)state->frames_sent * RW_SAMPLE_RATE / desc->fps),
                                  desc->sample_count);
    uint32_t samples[PACKET_SAMPLES];
    while (state->samples_sent < end && !state->base.cause) {
        size_t count = MIN(end - state->samples_sent, PACKET_SAMPLES);
        size_t size = count * sizeof *samples;
        if (rw_read_fully(state->sound.file, samples, size, NULL) != (ssize_t)size) {
            fail_to_keep_sound(state, g_strerror(errno));
            return;
        }
        send_packet(state, RW_NUT_SOUND, state->samples_sent, (const uint8_t *)samples, size);
        state->samples_sent += count;
    }
}

static void write_row(rw_encoder *encoder, rw_rows row) {
    video_encoder *state = (video_encoder *)encoder;
    size_t row_size = rw_packed_size(&encoder->desc);
    if (!state->ffmpeg.process && !encoder->is_full) {
        start(state);
    }
    rw_pack_row(&encoder->desc, row, encoder->frame + row.first * row_size);
    if (row.first + 1 == encoder->desc.height) {
        send_packet(state, RW_NUT_FRAMES, state->frames_sent++, encoder->frame,
                    row_size * encoder->desc.height);
        send_sound_of_frames(state);
    }
}

static void finish(rw_encoder *encoder) {
    if (!encoder->is_full) {
        stop((video_encoder *)encoder);
    }
}

static void release(gpointer item) {
    video_encoder *state = item;
    if (state->ffmpeg.process) {
        rw_ffmpeg_stop(&state->ffmpeg, false, NULL);
        close(state->socket);
    }
    if (state->sound_file) {
        (void)fclose(state->sound_file);
    }
    g_strfreev(state->arguments);
}

rw_encoder *rw_start_video(const rw_encoder *base) {
    video_encoder *state = rw_arena_adopt(base->arena, RW_NEW(base->arena, video_encoder), release);
    state->base = state->sound = *base;
    state->base.write_row = write_row;
    state->base.write_sound = write_sound;
    state->base.finish = finish;
    state->arguments = rw_video_arguments(&state->base);
    g_autofree char *program = g_find_program_in_path("ffmpeg");
    if (!program) {
        rw_encoder_fail(&state->base, "a film needs the program ffmpeg, which is not on the PATH; "
                                      "install it, or write numbered frames such as f%04d.png");
    }
    state->sound_file = base->desc.sample_count ? tmpfile() : NULL;
    if (state->sound_file) {
        state->sound.file = fileno(state->sound_file);
    } else if (base->desc.sample_count) {
        fail_to_keep_sound(state, g_strerror(errno));
    }
    return &state->base;
}
