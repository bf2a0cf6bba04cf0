#include "mesh/bvh.h"

typedef int32_t four_flags __attribute__((vector_size(16)));

// Rounding keeps the order of numbers, so boxes that overlap still do. Returns whether it changed.
static bool set_child(rw_bvh_node *level, size_t child, rw_box box) {
    rw_bvh_node *node = &level[child / 4];
    const float low[] = {(float)box.low.x, (float)box.low.y, (float)box.low.z};
    const float high[] = {(float)box.high.x, (float)box.high.y, (float)box.high.z};
    bool is_new = false;
    for (uint32_t axis = 0; axis < 3; axis++) {
        is_new |=
            node->low[axis][child % 4] != low[axis] || node->high[axis][child % 4] != high[axis];
        node->low[axis][child % 4] = low[axis];
        node->high[axis][child % 4] = high[axis];
    }
    return is_new;
}

static float least(rw_four_floats four) {
    return MIN(MIN(four[0], four[1]), MIN(four[2], four[3]));
}

static float most(rw_four_floats four) {
    return MAX(MAX(four[0], four[1]), MAX(four[2], four[3]));
}

static rw_box box_around(const rw_bvh_node *node) {
    return (rw_box){{least(node->low[0]), least(node->low[1]), least(node->low[2])},
                    {most(node->high[0]), most(node->high[1]), most(node->high[2])}};
}

static rw_box leaf_of(const rw_piece *piece, uint32_t triangle) {
    bool is_there =
        triangle < piece->triangle_count && piece->triangles[triangle].stage != RW_REMOVED;
    return is_there ? rw_box_of(piece, &piece->triangles[triangle]) : rw_no_box();
}

rw_bvh rw_build_bvh(const rw_piece *piece, uint32_t capacity) {
    rw_bvh bvh = {0};
    for (uint32_t count = MAX(capacity, 1);; bvh.top++) {
        uint32_t nodes = (count + 3) / 4;
        rw_bvh_node *level = bvh.levels[bvh.top] = g_new0(rw_bvh_node, nodes);
        for (uint32_t i = 0; i < 4 * nodes; i++) {
            set_child(level, i,
                      bvh.top && i < count ? box_around(&bvh.levels[bvh.top - 1][i])
                                           : leaf_of(piece, bvh.top ? UINT32_MAX : i));
        }
        if (nodes == 1) {
            return bvh;
        }
        count = nodes;
    }
}

void rw_free_bvh(rw_bvh *bvh) {
    for (uint32_t level = 0; level <= bvh->top; level++) {
        g_free(bvh->levels[level]);
    }
    *bvh = (rw_bvh){0};
}

void rw_update_bvh(rw_bvh *bvh, const rw_piece *piece, uint32_t triangle) {
    rw_box box = leaf_of(piece, triangle);
    for (size_t level = 0, child = triangle;
         level <= bvh->top && set_child(bvh->levels[level], child, box); level++, child /= 4) {
        box = box_around(&bvh->levels[level][child / 4]);
    }
}

static uint32_t near_children(const rw_bvh_node *node, const rw_bvh_node *wanted) {
    four_flags bits = {1, 2, 4, 8};
    for (uint32_t axis = 0; axis < 3; axis++) {
        bits &= (node->low[axis] <= wanted->high[axis]) & (wanted->low[axis] <= node->high[axis]);
    }
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}

static rw_four_floats four_times(double number) {
    return (rw_four_floats){0} + (float)number;
}

rw_bvh_walk rw_walk_bvh(const rw_bvh *bvh, rw_box box) {
    const rw_bvh_node wanted = {
        {four_times(box.low.x), four_times(box.low.y), four_times(box.low.z)},
        {four_times(box.high.x), four_times(box.high.y), four_times(box.high.z)}};
    return (rw_bvh_walk){bvh, wanted, bvh->top, 0, near_children(bvh->levels[bvh->top], &wanted)};
}

bool rw_next_in_bvh(rw_bvh_walk *walk, uint32_t *triangle) {
    uint32_t level = walk->level;
    uint32_t node = walk->node;
    for (uint64_t left = walk->left; left;) {
        uint32_t first = (uint32_t)__builtin_ctzll(left);
        level += first / 4;
        node >>= first / 4 * 2;
        left = (left & (left - 1)) >> first / 4 * 4;
        uint32_t child = 4 * node + first % 4;
        if (!level) {
            *triangle = child;
            walk->level = level;
            walk->node = node;
            walk->left = left;
            return true;
        }
        node = child;
        left = left << 4 | near_children(&walk->bvh->levels[--level][node], &walk->wanted);
    }
    return false;
}
