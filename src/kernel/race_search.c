#include "kernel/race_search.h"

#include "core/number.h"

enum { MAX_TOUCHES = 1 << 23, CELLS_IN_A_RUN = 64 };

// A variable is cut into cells, of which every access takes whole ones. A touch is an access to one cell.
typedef struct touch {
    uint32_t access, address;
    uint32_t next; // in its bucket; 0 at the end, as touches count from 1
} touch;

typedef struct search {
    const logged_access *log;
    const guard_sites *sites;
    uint32_t *cell_sizes; // for each site
    touch *touches;
    uint32_t *buckets;
    size_t bucket_count; // a power of two
    race_list *found;
} search;

static const guard_site *site_of(const search *s, const logged_access *access) {
    return &s->sites->list.items[access->site];
}

static void find_cell_sizes(search *s) {
    const guard_site *sites = s->sites->list.items;
    for (size_t k = 0; k < s->sites->list.count; k++)
        for (size_t other = 0; sites[k].access.size && other < s->sites->list.count; other++)
            if (sites[other].access.variable == sites[k].access.variable)
                s->cell_sizes[k] = greatest_common_divisor(s->cell_sizes[k], sites[other].access.alignment);
}

// Also decides how much of the log is searched.
static size_t count_touches(search *s, size_t access_count) {
    size_t count = 0, k = 0;
    for (; k < access_count && s->log[k].site < s->sites->list.count && s->cell_sizes[s->log[k].site]; k++) {
        const size_t cells = site_of(s, &s->log[k])->access.size / s->cell_sizes[s->log[k].site];
        if (count + cells > MAX_TOUCHES)
            break;
        count += cells;
    }
    s->found->searched = k;
    return count;
}

// Each group has shared memory of its own.
static uint64_t memory_of(const search *s, const logged_access *access) {
    const access_site *site = &site_of(s, access)->access;
    return (uint64_t)(site->is_shared ? access->group : 0) << 32 | site->variable;
}

// Going backwards leaves each bucket in the order of the log. Neighbouring cells get neighbouring buckets.
static void sort_into_buckets(search *s, size_t touch_count) {
    uint32_t number = (uint32_t)touch_count;
    for (size_t k = s->found->searched; k-- > 0;) {
        const logged_access *access = &s->log[k];
        const uint32_t cell = s->cell_sizes[access->site];
        const uint64_t start = hash64(memory_of(s, access));
        for (uint32_t offset = 0; offset < site_of(s, access)->access.size; offset += cell) {
            const uint32_t address = access->address + offset;
            uint32_t *bucket =
                &s->buckets[(start + hash64(address / cell / CELLS_IN_A_RUN) + address / cell) &
                            (s->bucket_count - 1)];
            s->touches[number] = (touch){(uint32_t)k, address, *bucket};
            *bucket = number--;
        }
    }
}

static bool are_unordered(const logged_access *a, const logged_access *b) {
    return a && (a->group != b->group || (a->epoch == b->epoch && a->thread != b->thread));
}

static bool kinds_clash(access_kind earlier, const access_site *later) {
    if (earlier == ACCESS_WRITE || later->kind == ACCESS_WRITE)
        return true;
    return earlier != later->kind && later->is_shared;
}

static bool is_same_place(const search *s, const logged_access *a, const logged_access *b) {
    const guard_site *x = site_of(s, a), *y = site_of(s, b);
    return x == y || (x->access.variable == y->access.variable && strcmp(x->place, y->place) == 0);
}

static void add_race(search *s, const logged_access *a, const logged_access *b, uint32_t address) {
    race_list *found = s->found;
    for (const race *known = found->items; known < found->items + found->count; known++)
        if ((is_same_place(s, &known->first, a) && is_same_place(s, &known->second, b)) ||
            (is_same_place(s, &known->first, b) && is_same_place(s, &known->second, a)))
            return;
    if (found->count < MAX_RACES)
        found->items[found->count++] = (race){*a, *b, address};
}

// Two accesses of a kind stand for all earlier ones: the last, and one of another group if there is any, or
// else the last that another thread made.
typedef struct witnesses {
    const logged_access *last, *other;
} witnesses;

static void add_witness(witnesses *seen, const logged_access *access) {
    const bool knows_another_group = seen->other && seen->other->group != access->group;
    if (seen->last && (seen->last->group != access->group ||
                       (!knows_another_group && seen->last->thread != access->thread)))
        seen->other = seen->last;
    seen->last = access;
}

static void check_touch(search *s, const touch *one, witnesses seen[ACCESS_KINDS]) {
    const logged_access *access = &s->log[one->access];
    const access_site *site = &site_of(s, access)->access;
    for (access_kind kind = 0; kind < ACCESS_KINDS; kind++) {
        const logged_access *earlier =
            are_unordered(seen[kind].last, access) ? seen[kind].last : seen[kind].other;
        if (kinds_clash(kind, site) && are_unordered(earlier, access))
            add_race(s, earlier, access, one->address);
    }
    add_witness(&seen[site->kind], access);
}

// Checks the cell that comes first in the bucket, and takes its touches out.
static void check_first_cell(search *s, uint32_t *bucket) {
    const touch first = s->touches[*bucket];
    const uint64_t memory = memory_of(s, &s->log[first.access]);
    witnesses seen[ACCESS_KINDS] = {0};
    for (uint32_t *link = bucket; *link;) {
        touch *one = &s->touches[*link];
        if (one->address == first.address && memory_of(s, &s->log[one->access]) == memory) {
            check_touch(s, one, seen);
            *link = one->next;
        } else {
            link = &one->next;
        }
    }
}

static wg_status search_log(search *s, size_t count, wg_error *error) {
    s->cell_sizes = calloc(s->sites->list.count + 1, sizeof *s->cell_sizes);
    if (!s->cell_sizes)
        return fail_memory(error);
    find_cell_sizes(s);
    const size_t touch_count = count_touches(s, count);
    while (s->bucket_count < touch_count)
        s->bucket_count *= 2;
    s->touches = calloc(touch_count + 1, sizeof *s->touches);
    s->buckets = calloc(s->bucket_count, sizeof *s->buckets);
    if (!s->touches || !s->buckets)
        return fail_memory(error);
    sort_into_buckets(s, touch_count);
    for (size_t k = 0; k < s->bucket_count; k++)
        while (s->buckets[k] && s->found->count < MAX_RACES)
            check_first_cell(s, &s->buckets[k]);
    return WG_OK;
}

wg_status races_search(const logged_access *log, size_t count, const guard_sites *sites, race_list *found,
                       wg_error *error) {
    *found = (race_list){0};
    search s = {.log = log, .sites = sites, .bucket_count = 1, .found = found};
    const wg_status status = search_log(&s, count, error);
    free(s.cell_sizes);
    free(s.touches);
    free(s.buckets);
    return status;
}
