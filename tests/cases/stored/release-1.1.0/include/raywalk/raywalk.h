// The whole of the interface.
//
// - In a descriptor, zero means the default, and nothing that it points to is kept after the call.
// - A log or a budget may be NULL, and so may what is destroyed. A call that takes a log fails if
//   another argument is NULL, and no other call may be given one.
// - What a function named create, open or read gives is the caller's, until the matching destroy.
//   Whatever else a function points to belongs to the object that it was asked. A struct that only
//   the library makes, and gives by pointer, may gain fields at its end.
// - A call that fails gives NULL or false, and says why in the log. The library never prints or
//   exits.
// - Results do not depend on the caller's floating-point mode, and no call traps. A signal does not
//   make a call fail.
// - Different objects may be used on different threads at once, but each by one thread at a time.
#ifndef RAYWALK_RAYWALK_H
#define RAYWALK_RAYWALK_H

#include "raywalk/assist.h"
#include "raywalk/batch.h"
#include "raywalk/budget.h"
#include "raywalk/eval.h"
#include "raywalk/export.h"
#include "raywalk/function.h"
#include "raywalk/inspect.h"
#include "raywalk/job.h"
#include "raywalk/log.h"
#include "raywalk/mesh.h"
#include "raywalk/output.h"
#include "raywalk/render.h"
#include "raywalk/scene.h"
#include "raywalk/sheet.h"

#endif
