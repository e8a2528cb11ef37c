// Sharing out work within a workgroup. Each thread brings a number of items, and then all take them in turns, so none
// waits idle for the one that brought the most. `list` keeps two such sharings apart.

shared uint share_counts[SEARCH_GROUP_SIZE];
shared uint share_ends[2][SEARCH_GROUP_SIZE];

// All threads must call this. It gives the number of items, and makes their writes to shared memory visible.
uint share_out(uint list, uint count) {
    share_counts[gl_LocalInvocationIndex] = count;
    barrier();
    uint end = 0;
    for (uint k = 0; k <= gl_LocalInvocationIndex; k++)
        end += share_counts[k];
    share_ends[list][gl_LocalInvocationIndex] = end;
    barrier();
    return share_ends[list][SEARCH_GROUP_SIZE - 1];
}

// The thread that brought an item, and which of its items that is.
uvec2 share_find(uint list, uint item) {
    uint owner = 0, start = 0;
    for (uint step = SEARCH_GROUP_SIZE / 2; step > 0; step >>= 1) {
        uint end = share_ends[list][owner + step - 1];
        start = end <= item ? end : start;
        owner += end <= item ? step : 0;
    }
    return uvec2(owner, item - start);
}
