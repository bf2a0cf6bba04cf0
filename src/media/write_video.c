// Feeds a film to ffmpeg. The rows go through a socket, since writing to a pipe whose reader has
// failed would end the whole program.
#include "media/codecs.h"
#include "media/ffmpeg.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    BATCH_SIZE = 1 << 17
};

typedef struct {
    rw_encoder base;
    GStrv arguments;
    rw_encoder *sound; // a WAV in a file with no name
    rw_ffmpeg ffmpeg;
    int socket; // while ffmpeg runs
    uint8_t *batch;
    size_t batch_size;
} video_encoder;

static void write_sound(rw_encoder *encoder, const rw_sample *samples, size_t count) {
    rw_encoder *sound = ((video_encoder *)encoder)->sound;
    sound->write_sound(sound, samples, count);
    if (sound->cause || fflush(sound->stream) != 0) {
        rw_encoder_fail(encoder, rw_arena_printf(encoder->arena,
                                                 "its sound cannot be kept in a temporary file: %s",
                                                 sound->cause ? sound->cause : g_strerror(errno)));
    }
}

static void start(video_encoder *state) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        rw_encoder_fail(&state->base, g_strerror(errno));
        return;
    }
    g_autoptr(GError) error = NULL;
    rw_ffmpeg_files files = {ends[0], fileno(state->base.stream),
                             state->sound ? fileno(state->sound->stream) : -1};
    state->socket = ends[1];
    if (!rw_ffmpeg_start(&state->ffmpeg, (const char *const *)state->arguments, files, &error)) {
        rw_encoder_fail(&state->base, error->message);
        close(ends[1]);
    }
    close(ends[0]);
}

static void stop(video_encoder *state, bool has_sent_all) {
    g_autofree char *said = NULL;
    close(state->socket);
    if (!rw_ffmpeg_stop(&state->ffmpeg, true, &said) || !has_sent_all) {
        rw_encoder_fail(&state->base,
                        rw_arena_printf(state->base.arena, "ffmpeg failed: %s",
                                        said ? said : "it ended early, and did not say why"));
    }
}

static void send_batch(video_encoder *state) {
    for (size_t done = 0; done < state->batch_size && !state->base.cause;) {
        ssize_t sent =
            send(state->socket, state->batch + done, state->batch_size - done, MSG_NOSIGNAL);
        if (sent >= 0) {
            done += (size_t)sent;
        } else if (errno != EINTR) {
            stop(state, false);
        }
    }
    state->batch_size = 0;
}

static void write_row(rw_encoder *encoder, rw_rows row) {
    video_encoder *state = (video_encoder *)encoder;
    if (!state->ffmpeg.process) {
        start(state);
    }
    rw_pack_row(&encoder->desc, row, state->batch + state->batch_size);
    state->batch_size += rw_packed_size(&encoder->desc);
    if (state->batch_size >= BATCH_SIZE || row.first + 1 == encoder->desc.height) {
        send_batch(state);
    }
}

static void finish(rw_encoder *encoder) {
    stop((video_encoder *)encoder, true);
}

static void release(gpointer item) {
    video_encoder *state = item;
    if (state->ffmpeg.process) {
        rw_ffmpeg_stop(&state->ffmpeg, false, NULL);
        close(state->socket);
    }
    g_strfreev(state->arguments);
}

static void close_file(gpointer file) {
    (void)fclose(file);
}

rw_encoder *rw_start_video(const rw_encoder *base) {
    video_encoder *state = rw_arena_adopt(base->arena, RW_NEW(base->arena, video_encoder), release);
    state->base = *base;
    state->base.write_row = write_row;
    state->base.write_sound = write_sound;
    state->base.finish = finish;
    state->arguments = rw_video_arguments(&state->base);
    state->batch = RW_NEW_ARRAY(base->arena, uint8_t, BATCH_SIZE + rw_packed_size(&base->desc));
    g_autofree char *program = g_find_program_in_path("ffmpeg");
    if (!program) {
        rw_encoder_fail(&state->base, "a film needs the program ffmpeg, which is not on the PATH; "
                                      "install it, or write numbered frames such as f%04d.png");
    }
    if (base->desc.sample_count) {
        rw_encoder sound = *base;
        sound.stream = tmpfile();
        if (sound.stream) {
            rw_arena_adopt(base->arena, sound.stream, close_file);
            state->sound = rw_start_wave(&sound);
        } else {
            rw_encoder_fail(&state->base, g_strerror(errno));
        }
    }
    return &state->base;
}
