#include "mesh/octree.h"

#include "base/budget.h"
#include "base/limits.h"
#include "base/thread_pool.h"
#include "mesh/extract.h"

#include <sys/resource.h>
#include <unistd.h>

enum {
    MOST_NODES = 1 << 22,
    AT_ONCE = 128,     // nodes that are divided
    TRIED_CHUNKS = 24, // to estimate memory
    LARGEST_CHUNK = 4 * RW_MEBIBYTE,
    COPIES = 3, // of a piece, while it is refined
    MOST_TRIANGLES = 1 << 28
};

typedef struct {
    uint16_t low[3], size[3]; // in chunks
    uint32_t parent, first_child, child_count;
    atomic_uint finished; // children
    rw_piece *piece;
} node;

typedef struct {
    rw_shared_work work;
    const rw_volume *volume;
    double deviation;
    GArray *nodes;
    GArray *leaves;  // their numbers, in Morton order
    uint32_t stride; // between the leaves that are taken
    rw_extractor **extractors;
    uint64_t memory;             // that may be used
    atomic_uint_least64_t bytes; // of the chunks that were tried, or of a piece that is too large
    rw_progress progress;
    GThread *caller;
    atomic_bool is_stopped;
} builder;

static node *node_at(const builder *state, uint32_t number) {
    return &g_array_index(state->nodes, node, number);
}

static rw_box box_of(const node *own) {
    rw_vector low = rw_scale((rw_vector){own->low[0], own->low[1], own->low[2]}, RW_CHUNK_SIDE);
    return (rw_box){low, rw_add(low, rw_scale((rw_vector){own->size[0], own->size[1], own->size[2]},
                                              RW_CHUNK_SIDE))};
}

static uint32_t longest_side(const node *own) {
    return MAX(MAX(own->size[0], own->size[1]), own->size[2]);
}

// Short sides are left whole. Returns false if there is no such child.
static bool find_child(const node *whole, uint32_t octant, node *child) {
    bool exists = longest_side(whole) > 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint16_t size = whole->size[axis];
        uint16_t first = (uint16_t)(2U * size > longest_side(whole) ? (size + 1) / 2 : size);
        bool is_upper = octant >> axis & 1;
        child->low[axis] = (uint16_t)(whole->low[axis] + is_upper * first);
        child->size[axis] = (uint16_t)(is_upper ? size - first : first);
        exists &= child->size[axis] > 0;
    }
    return exists;
}

static void divide(builder *state, uint32_t first, uint32_t end) {
    node children[8 * AT_ONCE];
    rw_box boxes[8 * AT_ONCE] = {0};
    rw_content contents[8 * AT_ONCE];
    uint32_t count = 0;
    for (uint32_t i = 8 * first; i < 8 * end; i++) {
        children[count] = (node){.parent = i / 8};
        bool exists = find_child(node_at(state, i / 8), i % 8, &children[count]);
        boxes[count] = box_of(&children[count]);
        count += exists;
    }
    rw_classify_boxes(state->volume, boxes, contents, count);
    for (uint32_t i = 0; i < count; i++) {
        if (contents[i] == RW_UNDECIDED) {
            node *parent = node_at(state, children[i].parent);
            parent->first_child = parent->child_count++ ? parent->first_child : state->nodes->len;
            g_array_append_val(state->nodes, children[i]);
        }
    }
}

static void list_leaves(builder *state, uint32_t number) {
    const node *own = node_at(state, number);
    g_array_append_vals(state->leaves, &number, !own->child_count);
    for (uint32_t i = 0; i < own->child_count; i++) {
        list_leaves(state, own->first_child + i);
    }
}

static bool grow_tree(builder *state, rw_log *log) {
    node root = {0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        root.size[axis] =
            (uint16_t)ceil((rw_component(state->volume->bounds.high, axis) + 0.5) / RW_CHUNK_SIDE);
    }
    g_array_append_val(state->nodes, root);
    for (uint32_t next = 0;
         next < state->nodes->len && rw_solid_check(state->volume->solid, NULL);) {
        uint32_t end = MIN(next + AT_ONCE, state->nodes->len);
        divide(state, next, end);
        next = end;
        if (state->nodes->len > MOST_NODES) {
            rw_log_error(log, RW_CODE_MEMORY, rw_solid_describe(state->volume->solid)->name,
                         "a cell of %g is too small: the surface may pass through over %d blocks "
                         "of %d cells a side; give a larger `cell`, or smaller `bounds`",
                         state->volume->cell, MOST_NODES, RW_CHUNK_SIDE);
            return false;
        }
    }
    list_leaves(state, 0);
    return true;
}

static rw_piece make_leaf(builder *state, uint32_t number) {
    const node *leaf = node_at(state, number);
    if (longest_side(leaf) > 1) {
        return (rw_piece){0};
    }
    rw_extractor **own =
        &state->extractors[g_thread_self() == state->caller ? 0 : rw_thread_pool_place()];
    *own = *own ? *own : rw_extractor_create(state->volume);
    rw_piece piece = rw_extract(*own, box_of(leaf));
    rw_refine(state->volume, &piece, (rw_goal){.deviation = state->deviation, .is_last = !number});
    return piece;
}

static rw_piece join_children(builder *state, uint32_t number) {
    const node *parent = node_at(state, number);
    rw_piece parts[8];
    uint64_t bytes = 0;
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < parent->child_count; i++) {
        node *child = node_at(state, parent->first_child + i);
        parts[i] = *child->piece;
        bytes += COPIES * rw_piece_bytes(&parts[i]);
        triangles += parts[i].triangle_count;
        g_clear_pointer(&child->piece, g_free);
    }
    if (bytes > state->memory || triangles > MOST_TRIANGLES) {
        state->bytes = bytes;
        state->is_stopped = true;
        for (uint32_t i = 0; i < parent->child_count; i++) {
            rw_free_piece(&parts[i]);
        }
    }
    rw_piece piece = rw_join_pieces(parts, parent->child_count, box_of(parent));
    rw_refine(state->volume, &piece, (rw_goal){.deviation = state->deviation, .is_last = !number});
    return piece;
}

static void build_from_leaf(rw_shared_work *work, size_t part) {
    builder *state = (builder *)work;
    if (state->progress.report && g_thread_self() == state->caller && !state->is_stopped &&
        !state->progress.report(state->progress.listener, (double)part / (double)work->count)) {
        state->is_stopped = true;
    }
    if (state->is_stopped || !rw_solid_check(state->volume->solid, NULL)) {
        return;
    }
    uint32_t number = g_array_index(state->leaves, uint32_t, part);
    rw_piece piece = make_leaf(state, number);
    for (;;) {
        node_at(state, number)->piece = g_memdup2(&piece, sizeof piece);
        node *parent = node_at(state, node_at(state, number)->parent);
        if (!number || ++parent->finished < parent->child_count) {
            return;
        }
        number = node_at(state, number)->parent;
        piece = join_children(state, number);
    }
}

static void try_leaf(rw_shared_work *work, size_t part) {
    builder *state = (builder *)work;
    rw_piece piece = make_leaf(state, g_array_index(state->leaves, uint32_t, part * state->stride));
    state->bytes += rw_piece_bytes(&piece);
    rw_free_piece(&piece);
}

static bool refuse_memory(const builder *state, uint64_t bytes, rw_log *log) {
    rw_log_error(log, RW_CODE_MEMORY, rw_solid_describe(state->volume->solid)->name,
                 "a cell of %g is too small: the mesh needs about %.0f MiB, and %.0f MiB may be "
                 "used; give a larger `cell` or `deviation`, or smaller `bounds`",
                 state->volume->cell, ceil((double)bytes / RW_MEBIBYTE),
                 floor((double)state->memory / RW_MEBIBYTE));
    return false;
}

// A few chunks speak for all, so that a job that cannot end is refused at its start.
static bool may_fit(builder *state, rw_thread_pool *pool, rw_log *log) {
    if (state->leaves->len <= TRIED_CHUNKS ||
        (uint64_t)state->leaves->len * LARGEST_CHUNK < state->memory) {
        return true;
    }
    state->stride = state->leaves->len / TRIED_CHUNKS;
    state->work = (rw_shared_work){.run = try_leaf, .count = TRIED_CHUNKS};
    rw_thread_pool_share(pool, &state->work);
    uint64_t estimate = atomic_exchange(&state->bytes, 0) * state->stride;
    return estimate < state->memory || refuse_memory(state, estimate, log);
}

static bool build(builder *state, rw_thread_pool *pool, rw_log *log) {
    state->work = (rw_shared_work){.run = build_from_leaf, .count = state->leaves->len};
    rw_thread_pool_share(pool, &state->work);
    if (state->bytes) {
        return refuse_memory(state, state->bytes, log);
    }
    if (state->is_stopped) {
        rw_log_error(log, RW_CODE_CANCELLED, NULL, "making the mesh was stopped");
    }
    return !state->is_stopped && rw_solid_check(state->volume->solid, log);
}

static uint64_t usable_memory(const rw_budget *budget) {
    struct rlimit addresses = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &addresses);
    uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return MIN(MIN(installed, addresses.rlim_cur), rw_budget_bytes_left(budget));
}

bool rw_build_surface(const rw_volume *volume, double deviation, rw_progress progress,
                      rw_piece *surface, rw_log *log) {
    const rw_solid_info *info = rw_solid_describe(volume->solid);
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(node));
    g_autoptr(GArray) leaves = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree rw_extractor **extractors = g_new0(rw_extractor *, info->threads);
    builder state = {.volume = volume,
                     .deviation = deviation,
                     .nodes = nodes,
                     .leaves = leaves,
                     .extractors = extractors,
                     .memory = usable_memory(info->budget),
                     .progress = progress,
                     .caller = g_thread_self()};
    rw_thread_pool *pool = rw_thread_pool_create(info->threads);
    bool is_built =
        grow_tree(&state, log) && may_fit(&state, pool, log) && build(&state, pool, log);
    rw_thread_pool_destroy(pool);
    for (uint32_t i = 0; i < info->threads; i++) {
        rw_extractor_destroy(extractors[i]);
    }
    for (uint32_t i = 0; i < nodes->len; i++) {
        g_autofree rw_piece *piece = node_at(&state, i)->piece;
        if (piece && is_built) {
            *surface = *piece;
        } else if (piece) {
            rw_free_piece(piece);
        }
    }
    return is_built;
}
