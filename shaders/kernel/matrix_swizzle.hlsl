// wg_pick(M, int2(0, 1), int2(3, 3)) is M._m03_m13. Goes in front of a kernel that reads such a swizzle.
#define WG_PICK(T, R, C) \
    vector<T, 2> wg_pick(matrix<T, R, C> m, int2 r, int2 c) { \
        return vector<T, 2>(m[r.x][c.x], m[r.y][c.y]); } \
    vector<T, 3> wg_pick(matrix<T, R, C> m, int3 r, int3 c) { \
        return vector<T, 3>(wg_pick(m, r.xy, c.xy), m[r.z][c.z]); } \
    vector<T, 4> wg_pick(matrix<T, R, C> m, int4 r, int4 c) { \
        return vector<T, 4>(wg_pick(m, r.xyz, c.xyz), m[r.w][c.w]); }

#define WG_PICK_ROWS(T, R) WG_PICK(T, R, 2) WG_PICK(T, R, 3) WG_PICK(T, R, 4)
#define WG_PICK_ALL(T) WG_PICK_ROWS(T, 2) WG_PICK_ROWS(T, 3) WG_PICK_ROWS(T, 4)

WG_PICK_ALL(float)
WG_PICK_ALL(double)
