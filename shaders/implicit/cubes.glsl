// Walking through cells together.
//
// A ray that grazes the surface may have thousands of cells to walk, long after its neighbours have finished. So the
// threads of a group share out the walks: each ray that wants one gets as many stretches as there are threads to spare.
#include "implicit/walk.glsl"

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

// All threads of the group must call this together, with the same anchor. Cells that are entered before `from` do not count.
uint search_cubes(Line line, CellLine cells, float from, float limit, inout Search search, out CellHit hit) {
    float stretch = float(WALK_CELLS) / lattice.cell.w;
    // A cube that holds the eye is not drawn.
    float first_entry = line.entry_wall != vec3(0.0) && from == 0.0 ? -F_MOST : from;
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
            steps_spent += WALK_STEPS * step_weight();
        }
        barrier();
    }
}
