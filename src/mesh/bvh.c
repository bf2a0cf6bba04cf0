#include "mesh/bvh.h"

static const rw_bounds nothing = {{INFINITY, INFINITY, INFINITY},
                                  {-INFINITY, -INFINITY, -INFINITY}};

// Rounding keeps the order of numbers, so boxes that overlap still do.
static rw_bounds bounds_of(rw_box box) {
    return (rw_bounds){{(float)box.low.x, (float)box.low.y, (float)box.low.z},
                       {(float)box.high.x, (float)box.high.y, (float)box.high.z}};
}

rw_box rw_box_of(const rw_piece *piece, const rw_triangle *triangle) {
    rw_box first = {rw_place_of(piece, triangle, 0), rw_place_of(piece, triangle, 0)};
    return rw_box_with(rw_box_with(first, rw_place_of(piece, triangle, 1)),
                       rw_place_of(piece, triangle, 2));
}

static rw_bounds leaf_of(const rw_piece *piece, uint32_t triangle) {
    bool is_there =
        triangle < piece->triangle_count && piece->triangles[triangle].stage != RW_REMOVED;
    return is_there ? bounds_of(rw_box_of(piece, &piece->triangles[triangle])) : nothing;
}

static rw_bounds parent_of(const rw_bounds *children) {
    rw_bounds whole = children[0];
    for (const rw_bounds *child = children + 1; child < children + 4; child++) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            whole.low[axis] = MIN(whole.low[axis], child->low[axis]);
            whole.high[axis] = MAX(whole.high[axis], child->high[axis]);
        }
    }
    return whole;
}

rw_bvh rw_build_bvh(const rw_piece *piece, uint32_t capacity) {
    rw_bvh bvh = {0};
    for (uint32_t count = MAX(capacity, 1);; bvh.top++) {
        uint32_t groups = (count + 3) / 4;
        rw_bounds *level = bvh.levels[bvh.top] = g_new(rw_bounds, 4 * (size_t)groups);
        for (uint32_t i = 0; i < 4 * groups; i++) {
            level[i] = bvh.top ? nothing : leaf_of(piece, i);
        }
        for (size_t i = 0; bvh.top && i < count; i++) {
            level[i] = parent_of(&bvh.levels[bvh.top - 1][4 * i]);
        }
        if (groups == 1) {
            return bvh;
        }
        count = groups;
    }
}

void rw_free_bvh(rw_bvh *bvh) {
    for (uint32_t level = 0; level <= bvh->top; level++) {
        g_free(bvh->levels[level]);
    }
    *bvh = (rw_bvh){0};
}

void rw_update_bvh(rw_bvh *bvh, const rw_piece *piece, uint32_t triangle) {
    bvh->levels[0][triangle] = leaf_of(piece, triangle);
    for (size_t level = 1, node = triangle / 4; level <= bvh->top; level++, node /= 4) {
        rw_bounds whole = parent_of(&bvh->levels[level - 1][4 * node]);
        rw_bounds *known = &bvh->levels[level][node];
        bool is_same = true;
        for (uint32_t axis = 0; axis < 3; axis++) {
            is_same &= whole.low[axis] == known->low[axis] && whole.high[axis] == known->high[axis];
        }
        if (is_same) {
            return;
        }
        *known = whole;
    }
}

rw_bvh_walk rw_walk_bvh(const rw_bvh *bvh, rw_box box) {
    return (rw_bvh_walk){bvh, bounds_of(box), bvh->top, 0};
}

static bool overlap(const rw_bounds *a, const rw_bounds *b) {
    bool do_they = true;
    for (uint32_t axis = 0; axis < 3; axis++) {
        do_they &= a->low[axis] <= b->high[axis];
        do_they &= b->low[axis] <= a->high[axis];
    }
    return do_they;
}

bool rw_next_in_bvh(rw_bvh_walk *walk, uint32_t *triangle) {
    while (walk->level <= walk->bvh->top) {
        bool is_near = overlap(&walk->bvh->levels[walk->level][walk->node], &walk->wanted);
        if (is_near && walk->level) {
            walk->level--;
            walk->node *= 4;
            continue;
        }
        *triangle = walk->node++;
        for (; walk->node % 4 == 0; walk->node /= 4) {
            walk->level++;
        }
        if (is_near) {
            return true;
        }
    }
    return false;
}
