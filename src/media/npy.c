#include "media/npy.h"

#include <stdint.h>
#include <string.h>

enum {
    ALIGNMENT = 64
};

GString *rw_npy_header(const char *type, const char *shape) {
    static const char start[] = RW_NPY_SIGNATURE "\x01\x00..";
    const size_t start_size = sizeof start - 1;
    GString *header = g_string_new_len(start, (gssize)start_size);
    g_string_append_printf(header, "{'descr': '<%s', 'fortran_order': False, 'shape': %s, }", type,
                           shape);
    while ((header->len + 1) % ALIGNMENT) {
        g_string_append_c(header, ' ');
    }
    g_string_append_c(header, '\n');
    uint16_t length = GUINT16_TO_LE((uint16_t)(header->len - start_size));
    memcpy(header->str + start_size - sizeof length, &length, sizeof length);
    return header;
}
