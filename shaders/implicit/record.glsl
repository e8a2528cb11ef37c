// What has become of each ray of a band. A ray whose beam met nothing has no record.

layout(binding = 5) buffer Records { RayRecord records[]; };

RayRecord record_search(uint outcome, Search search) {
    return RayRecord(outcome, search.near, uint[](floatBitsToUint(search.width), floatBitsToUint(search.stride)));
}

Search recorded_search(RayRecord record) {
    return Search(record.at, uintBitsToFloat(record.details[0]), uintBitsToFloat(record.details[1]));
}

// `wall` is 1 for its axis.
RayRecord record_wall(float at, vec3 wall) {
    return RayRecord(FOUND_WALL, at, uint[](packUnorm4x8(vec4(wall, 0.0)), 0));
}

vec3 recorded_wall(RayRecord record) {
    return unpackUnorm4x8(record.details[0]).xyz;
}

// Twenty bits for each axis, and three for the face.
RayRecord record_cube(float at, ivec3 cell, uint face) {
    uvec3 bits = uvec3(cell);
    return RayRecord(FOUND, at, uint[](bits.x | bits.z << 20, bits.y | bits.z >> 12 << 20 | face << 28));
}

ivec3 recorded_cell(RayRecord record) {
    uvec2 bits = uvec2(record.details[0], record.details[1]);
    return ivec3(bits & 0xFFFFF, bits.x >> 20 | (bits.y >> 20 & 0xFF) << 12);
}

uint recorded_face(RayRecord record) {
    return record.details[1] >> 28;
}
