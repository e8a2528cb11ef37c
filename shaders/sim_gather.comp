// Gathers what is shown of a simulation into the points that the renderers draw. After them comes a word for each, if
// they have colours or values of their own.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "kernel/gather.h"
#include "kernel/numbers.h"

layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Shown { uint shown_words[]; };
layout(binding = 1) readonly buffer Paint { uint paint_words[]; };
layout(binding = 2) readonly buffer Counter { uint appended; };
layout(binding = 3) writeonly buffer Points { uint points[]; };

layout(push_constant) uniform Constants { GatherPass pass; };

const uint EXPONENT_BITS = 0x7F800000u;

uint word_at(bool is_paint, uint byte) {
    return is_paint ? paint_words[byte / 4] : shown_words[byte / 4];
}

// From its bits, since a device may have no doubles.
float from_double(uint low, uint high) {
    int exponent = int(high >> 20 & 0x7FF) - 1023 + 127;
    uint size = exponent <= 0 ? 0 : exponent >= 255 ? EXPONENT_BITS : uint(exponent) << 23 | (high & 0xFFFFF) << 3 | low >> 29;
    return uintBitsToFloat(high & 0x80000000u | size);
}

float number_at(GatherField field, bool is_paint, uint byte) {
    uint word = word_at(is_paint, byte);
    bool is_signed = field.encoding == NUMBER_INT || field.encoding == NUMBER_SNORM;
    if (field.bytes == 8) {
        uint high = word_at(is_paint, byte + 4);
        if (field.encoding == NUMBER_FLOAT)
            return from_double(word, high);
        return is_signed ? (float(int(high)) + float(word >> 31)) * 4294967296.0 + float(int(word))
                         : float(high) * 4294967296.0 + float(word);
    }
    int first = int(byte % 4) * 8, bits = int(field.bytes) * 8;
    if (field.encoding == NUMBER_FLOAT)
        return bits == 32 ? uintBitsToFloat(word) : unpackHalf2x16(word >> first).x;
    uint raised = word << (32 - bits - first);
    float whole = is_signed ? float(int(raised) >> (32 - bits)) : float(raised >> (32 - bits));
    bool is_normalised = field.encoding == NUMBER_UNORM || field.encoding == NUMBER_SNORM;
    return is_normalised ? whole / (exp2(float(bits - int(is_signed))) - 1.0) : whole;
}

vec3 numbers_of(GatherField field, bool is_paint, uint element) {
    uvec3 at = field.offsets.xyz + element * field.stride;
    vec3 numbers = vec3(number_at(field, is_paint, at.x), number_at(field, is_paint, at.y), number_at(field, is_paint, at.z));
    return mix(vec3(0.0), numbers, lessThan(uvec3(0, 1, 2), uvec3(field.count)));
}

// As view_grid_point in src/sim/view.c.
vec3 place_of(uvec2 index, vec3 numbers) {
    vec2 floor = (vec2(index) + 0.5 - 0.5 * vec2(pass.width, pass.rows)) * (2.0 / float(pass.columns));
    vec3 raised = vec3(floor.x, -floor.y, pass.kind == GATHER_IMAGE ? 0.0 : numbers.x);
    return pass.kind == GATHER_POINTS ? numbers : pass.kind == GATHER_HEIGHTS_ALONG_Y ? vec3(floor.x, numbers.x, floor.y) : raised;
}

// Whole numbers make a colour from 0 to 255.
uint paint_of(uint element) {
    vec3 numbers = numbers_of(pass.paint, true, element);
    return pass.paint.count == 1 ? floatBitsToUint(numbers.x)
                                 : packUnorm4x8(vec4(pass.paint.encoding >= NUMBER_INT ? numbers / 255.0 : numbers, 0.0));
}

void main() {
    uvec2 index = gl_GlobalInvocationID.xy;
    if (index.x >= pass.columns)
        return;
    uint place = index.x + index.y * pass.columns, element = index.x + index.y * pass.width;
    bool exists = index.x < pass.width && element < min(pass.count, pass.is_counted != 0 ? appended : pass.count);
    element = exists ? element : 0;

    vec3 numbers = numbers_of(pass.shown, false, element);
    exists = exists && all(notEqual(floatBitsToUint(numbers) & EXPONENT_BITS, uvec3(EXPONENT_BITS)));
    uvec3 bits = floatBitsToUint(place_of(index, numbers));
    for (uint axis = 0; axis < 3; axis++)
        points[3 * place + axis] = exists ? bits[axis] : HOLE_BITS;
    if (pass.paint.count > 0)
        points[3 * pass.columns * pass.rows + place] = paint_of(element);
}
