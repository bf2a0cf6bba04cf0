#include "base/source.h"

const rw_source *rw_sources_add(rw_sources *sources, rw_source source) {
    const rw_source *last = sources->all.count ? RW_LAST(sources->all) : NULL;
    rw_source *added = RW_NEW(sources->arena, rw_source);
    *added = source;
    added->start = last ? last->start + last->size + 1 : 1;
    RW_PUSH(sources->arena, sources->all, added);
    return added;
}

const rw_source *rw_sources_find(const rw_sources *sources, rw_position position) {
    uint32_t low = 0;
    for (uint32_t high = sources->all.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (sources->all.items[middle]->start <= position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? sources->all.items[low - 1] : NULL;
}

rw_line rw_source_line(const rw_source *source, rw_position position) {
    rw_line line = {.number = 1};
    for (uint32_t offset = 0; offset < source->size;) {
        uint32_t ending = rw_source_line_ending(source, offset);
        if (ending && source->start + offset + ending > position) {
            line.end = offset;
            return line;
        }
        offset += ending ? ending : 1;
        if (ending) {
            line = (rw_line){.number = line.number + 1, .begin = offset};
        }
    }
    line.end = source->size;
    return line;
}
