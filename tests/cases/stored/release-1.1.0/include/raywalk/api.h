// What every public header needs.
#ifndef RAYWALK_API_H
#define RAYWALK_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define RW_API extern "C" __attribute__((visibility("default")))
#else
#define RW_API __attribute__((visibility("default")))
#endif

// Has the compiler check a format against the arguments that follow it.
#define RW_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))

// Of these headers. A program that is built against one release runs with every later one.
#define RW_VERSION "1.1.0"

// Of the library that is running.
RW_API const char *rw_library_version(void);

// Room for later fields, so that a struct keeps its size. Start every struct from zero, as any
// initialiser does.
#define RW_RESERVED(count) uint64_t reserved[count]

#endif
