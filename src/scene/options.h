// A scene's settings, as one table. Options, pragmas and programs all go through it.
#ifndef RW_SCENE_OPTIONS_H
#define RW_SCENE_OPTIONS_H

#include "base/log.h"

#include "raywalk/scene.h"

struct rw_scene_options {
    rw_arena *arena;
    rw_scene_desc desc; // but for its look
    rw_look look;
};

typedef enum rw_option_form {
    RW_OPTION_UNKNOWN,
    RW_OPTION_FLAG,
    RW_OPTION_MAYBE_NUMBER,
    RW_OPTION_VALUE
} rw_option_form;

rw_option_form rw_form_of_option(const char *name);
void rw_offer_options(rw_suggestion *nearest);
// Gives what the setting takes if the text is not that, and otherwise NULL.
const char *rw_put_option(rw_scene_options *options, const char *name, const char *text);

// With its own copy of all that it points to. It always has a look.
rw_scene_desc rw_copy_scene(rw_arena *arena, rw_scene_desc desc);
// What is given, and where that is silent what is stated.
rw_scene_desc rw_merge_scenes(rw_arena *arena, rw_scene_desc given, const rw_scene_options *stated);
bool rw_check_look(const rw_look *look, rw_log *log);
// A line for each setting that is not the default, but for the path of a panorama.
void rw_spell_look(GString *text, const rw_look *look);
bool rw_is_look_asked_for(const rw_look *look);

#endif
