// Sums a path tracer's samples in linear light, and develops them into a picture.
//
// The device gives the mean of a run of samples for each pixel of a list, and the host keeps the
// sums. Runs go in turn to two halves, whose difference tells when a patch of 4x4 pixels is clean.
#ifndef RW_RENDER_FILM_H
#define RW_RENDER_FILM_H

#include "render/adaptive.h"

rw_film *rw_film_create(rw_renderer *renderer, rw_log *log);
// Drops the samples that it keeps from one drawing to the next.
void rw_film_clear(rw_film *film);
// Rows with no memory only have their samples taken, which pays if the film is denoised.
bool rw_draw_film(const rw_exposer *exposer, rw_rows rows, bool *has_alpha, rw_log *log);

#endif
