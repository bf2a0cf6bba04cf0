// What is on a channel, other than a pass: a texture, and how it follows the frames.
#ifndef RW_RENDER_FEEDS_H
#define RW_RENDER_FEEDS_H

#include "engine/engine.h"
#include "load/project.h"
#include "media/spectrum.h"
#include "media/texture.h"

typedef struct rw_feed {
    rw_input input;
    rw_texture *texture;
    rw_video *video;
    rw_music music;
    rw_spectrum_sum *sum;
    bool has_pixels; // its picture from memory came as those, and not as colours
    double time;     // within video or music
    bool is_read;    // by a pass that is run
} rw_feed;

typedef struct rw_media_file {
    const char *path;
    bool is_hosts;
} rw_media_file;

typedef struct rw_feeds {
    rw_arena *arena;
    rw_budget *budget;
    const rw_renderer_desc *settings;
    rw_engine *engine;
    RW_LIST(rw_feed *) all;
    RW_LIST(rw_media_file) files; // that were read
} rw_feeds;

rw_texture_kind rw_input_texture_kind(const rw_input *input);
// Channels with the same input share a feed.
rw_feed *rw_open_feed(rw_feeds *feeds, const rw_project *project, const rw_input *input,
                      rw_log *log);
// For a feed from memory.
bool rw_replace_picture(const rw_feeds *feeds, rw_feed *feed, const rw_picture *picture,
                        rw_log *log);
// Hands its texture to the engine.
bool rw_publish_feed(const rw_feeds *feeds, rw_feed *feed, rw_log *log);
// `is_new` is false when a frame is run again to gather samples.
bool rw_advance_feed(const rw_feeds *feeds, rw_feed *feed, const rw_frame *frame, bool is_new,
                     rw_log *log);

#endif
