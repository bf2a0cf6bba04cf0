// Joins the built-in functions of samplers to the GLSL in glsl/texture, which does the work.
// A sampler's value is the number of its channel.
#ifndef RW_FRONT_BUILTINS_SAMPLING_H
#define RW_FRONT_BUILTINS_SAMPLING_H

#include "front/builtins/builtins.h"

// GLSL that goes before the wrapper: the type of each channel, and its sampling functions.
const char *rw_sampling_prelude(rw_front *front);
// GLSL that goes after it, with which it offers the size and the time of each named sampler.
const char *rw_sampler_descriptions(rw_front *front);
// Whether a sampler of this type reads the kind of texture that is on a channel.
bool rw_can_sample(const rw_front *front, const rw_type *type, uint32_t channel);

// The meanings of the rows of rw_texture_builtins.
void rw_lower_sample(rw_whole_call call);
void rw_lower_fetch(rw_whole_call call);
void rw_lower_size(rw_whole_call call);
void rw_lower_word(rw_whole_call call);
void rw_lower_unit_read(rw_whole_call call);

#endif
