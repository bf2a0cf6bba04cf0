// Compiles a pass for the probe, with the expressions that it is to watch.
#ifndef RW_INSPECT_WATCHES_H
#define RW_INSPECT_WATCHES_H

#include "inspect/subject.h"
#include "raywalk/inspect.h"

// As rw_load_subject, for the shown pass, with all notes.
bool rw_load_watched_subject(rw_subject *subject, rw_renderer *renderer, const rw_probe_desc *desc,
                             rw_log *log);
// Whether a note tells of a write to that variable, or to one of its members or elements.
bool rw_notes_variable(const rw_ir_note *note, const char *name);

#endif
