// Joins the built-in functions of samplers to the GLSL in glsl/texture, which does the work.
// A sampler's value is the number of its channel.
#ifndef RW_FRONT_BUILTINS_SAMPLING_H
#define RW_FRONT_BUILTINS_SAMPLING_H

#include "front/builtins/builtins.h"

// GLSL that goes before the wrapper: the type of each channel, and its sampling functions.
const char *rw_sampling_prelude(rw_front *front, bool has_backbuffer);
// Warns, once for each channel, if a sampler that the shader names has nothing on it.
void rw_note_sampler(rw_lowerer *lowerer, rw_value sampler, rw_location location);

// The meanings of the rows of rw_texture_builtins.
void rw_lower_sample(rw_whole_call call);
void rw_lower_fetch(rw_whole_call call);
void rw_lower_size(rw_whole_call call);
void rw_lower_word(rw_whole_call call);
void rw_lower_unit_read(rw_whole_call call);

#endif
