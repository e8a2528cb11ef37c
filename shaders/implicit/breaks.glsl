// Telling a root from a pole or a jump, where floats can get no closer to either.

// The larger size of f at `point` plus and minus `aside`. A hole counts as 0.
float size_beside(vec3 point, vec3 aside) {
    float size = 0.0;
    for (uint side = 0u; side < rolled(2u); side++) {
        float value;
        bool exists = implicit_value(side == 0u ? point - aside : point + aside, value);
        size = exists ? max(size, abs(value)) : size;
    }
    return size;
}

// Toward a root |f| falls. At a jump it stays as it is, and toward a pole it rises.
bool is_dip(float size, float size_beside) {
    return size < 0.5 * size_beside;
}
