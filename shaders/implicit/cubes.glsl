// The first cell of the surface that a line meets. Bounds take it to within a few cells, and it walks the rest.

// The same line in cells, from a corner near the eye. So a close-up has all of a float's digits for single cells.
struct CellLine {
    ivec3 anchor;
    vec3 origin, direction;
};

struct CellHit {
    ivec3 cell;
    uint face;
    float at;
};

// Visits the cells from `near` to `far` in order, until one is on the surface and is entered from `first_entry` on.
// Each shares four corners with the one before it.
bool walk_cells(CellLine line, float near, float far, float first_entry, out CellHit hit) {
    ivec3 last = ivec3(lattice_resolution() - 1);
    ivec3 cell = clamp(ivec3(floor(line.origin + near * line.direction)) + line.anchor, ivec3(0), last);
    bvec3 falling = lessThan(line.direction, vec3(0.0));
    vec3 slowness = slowness_of(line.direction, vec3(1.0));
    uvec2 signs = uvec2(0);
    uint unknown = 0xFFu;
    while (true) {
        for (; unknown != 0; unknown &= unknown - 1) {
            uint corner = uint(findLSB(unknown));
            signs |= corner_signs(cell + corner_offset(corner)) << corner;
        }
        vec3 enter = (vec3(cell - line.anchor + ivec3(falling)) - line.origin) * slowness;
        vec3 leave = (vec3(cell - line.anchor + ivec3(not(falling))) - line.origin) * slowness;
        float entry = largest(enter), exit = least(leave);
        if (entry >= first_entry && entry <= exit && is_surface_cell(cell, signs, FORM_JUMP)) {
            uvec3 faces = uvec3(1, 3, 5) - uvec3(falling);
            hit = CellHit(cell, entry == enter.x ? faces.x : entry == enter.y ? faces.y : faces.z, entry);
            return true;
        }

        uint axis = exit == leave.x ? 0 : exit == leave.y ? 1 : 2;
        bool falls = axis == 0 ? falling.x : axis == 1 ? falling.y : falling.z;
        cell += corner_offset(1u << axis) * (falls ? -1 : 1);
        if (exit >= far || cell != clamp(cell, ivec3(0), last))
            return false;
        uint low = low_corners(axis);
        signs = falls ? (signs & low) << (1u << axis) : signs >> (1u << axis) & low;
        unknown = falls ? low : low ^ 0xFFu;
    }
}

// ---- Walking together ----
//
// A ray that grazes the surface may have thousands of cells to walk, long after its neighbours have finished. So the
// threads of a group share out the walks: each ray that wants one gets as many stretches as there are threads to spare.

const uint THREADS = BEAM_SIDE * BEAM_SIDE;

struct Walk {
    vec3 origin, direction;
    float near, first_entry;
};

shared Walk walks[THREADS];
shared uint walk_counts[2]; // rounds take turns with these
shared uint first_finders[THREADS];
shared CellHit findings[THREADS];

// Does this thread's part of the `count` walks, and gives how many stretches each has got.
uint share_walks(ivec3 anchor, uint count, float stretch) {
    uint own = gl_LocalInvocationIndex, each = THREADS / count, index = own / each;
    if (index < count) {
        Walk walk = walks[index];
        float near = walk.near + float(own - index * each) * stretch;
        // Stretches overlap, so that rounding cannot lose a cell between two of them.
        CellHit hit;
        if (walk_cells(CellLine(anchor, walk.origin, walk.direction), near, near + stretch + 5e-7 * (1.0 + near),
                       walk.first_entry, hit)) {
            findings[own] = hit;
            atomicMin(first_finders[index], own);
        }
    }
    return each;
}

// Rules out all that bounds can. True if the search then stands before cells that must be walked.
bool approach_cells(Line line, float limit, float walk, inout Search search, inout uint outcome) {
    // How far a corner of a cell that the line crosses can be from it.
    vec3 margin = lattice.cell.xyz + lattice_rounding();
    bool is_close = false;
    while (!is_close && outcome == MISSED && search.near < limit) {
        if (may_take_step()) {
            float far = min(search.near + max(search.width, walk), line.end);
            Stretch stretch = examine(line, search.near, far, margin, false);
            is_close = !stretch.is_clear && (search.width <= walk || stretch.width <= walk);
            search_advance(search, stretch, far);
        } else {
            outcome = SUSPENDED;
        }
    }
    return is_close;
}

// All threads of the group must call this together, with the same anchor.
uint search_cubes(Line line, CellLine cells, float limit, inout Search search, out CellHit hit) {
    float stretch = float(WALK_CELLS) / lattice.cell.w;
    // A cube that holds the eye is not drawn.
    float first_entry = line.entry_wall != vec3(0.0) ? -F_MOST : 0.0;
    uint outcome = MISSED;
    if (gl_LocalInvocationIndex == 0)
        walk_counts[0] = 0;
    barrier();
    for (uint turn = 0;; turn ^= 1) {
        bool wants_walk = approach_cells(line, limit, stretch, search, outcome);
        uint index;
        if (wants_walk) {
            index = atomicAdd(walk_counts[turn], 1);
            walks[index] = Walk(cells.origin, cells.direction, search.near, first_entry);
            first_finders[index] = THREADS;
        }
        barrier();
        uint count = walk_counts[turn];
        if (count == 0)
            return outcome;
        if (gl_LocalInvocationIndex == 0)
            walk_counts[turn ^ 1] = 0;
        uint stretches = share_walks(cells.anchor, count, stretch);
        barrier();
        if (wants_walk) {
            uint finder = first_finders[index];
            outcome = finder < THREADS ? FOUND : MISSED;
            hit = findings[min(finder, THREADS - 1)];
            search = Search(search.near + float(stretches) * stretch, stretch, 0.0);
            steps_spent += WALK_STEPS;
        }
        barrier();
    }
}
