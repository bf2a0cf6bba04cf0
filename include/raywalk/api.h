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

#define RW_VERSION "0.1.0"

#endif
