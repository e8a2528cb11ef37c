// NumPy's .npy: a magic string, a version, a Python dictionary that describes the array, and the array.
#include "media/npy_read.h"

#include "core/half.h"
#include "core/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RANK = 32, MAX_FIELDS = 1024 };

typedef struct npy_shape {
    size_t rank;
    size_t lengths[MAX_RANK];
    size_t count;
} npy_shape;

// A plain type is a record of one field.
typedef struct field {
    char kind; // b, i, u or f; or V for padding
    bool big_endian;
    size_t size, count;
} field;

typedef struct header {
    const char *at, *end;
    npy_shape shape;
    bool has_shape, fortran_order;
    size_t field_count;
    field fields[MAX_FIELDS];
    size_t record_size, record_numbers;
} header;

// ---- The dictionary ----

static bool accept(header *in, const char *token) {
    while (in->at < in->end && (*in->at == ' ' || *in->at == '\n'))
        in->at++;
    const size_t length = strlen(token);
    if ((size_t)(in->end - in->at) < length || memcmp(in->at, token, length) != 0)
        return false;
    in->at += length;
    return true;
}

// A long string is cut short.
static bool read_string(header *in, char *out, size_t size) {
    if (!accept(in, "'") && !accept(in, "\""))
        return false;
    const char *close = memchr(in->at, in->at[-1], (size_t)(in->end - in->at));
    if (!close)
        return false;
    const size_t length = MIN((size_t)(close - in->at), size - 1);
    memcpy(out, in->at, length);
    out[length] = '\0';
    in->at = close + 1;
    return true;
}

static bool read_length(header *in, size_t *length) {
    const char *start = in->at;
    for (*length = 0; in->at < in->end && *in->at >= '0' && *in->at <= '9'; in->at++) {
        if (*length > SIZE_MAX / 16)
            return false;
        *length = *length * 10 + (size_t)(*in->at - '0');
    }
    const bool found = in->at > start;
    accept(in, "L"); // Python 2 wrote 3L
    return found;
}

static bool read_shape(header *in, npy_shape *out) {
    *out = (npy_shape){.count = 1};
    if (!accept(in, "("))
        return false;
    for (; !accept(in, ")"); out->rank++) {
        if (out->rank == MAX_RANK || !read_length(in, &out->lengths[out->rank]) ||
            !size_multiply(out->count, out->lengths[out->rank], &out->count))
            return false;
        accept(in, ",");
    }
    return true;
}

static wg_status fail_damaged(wg_error *error) {
    return fail_input(error, "the .npy header is damaged");
}

static bool is_supported(const field *type) {
    const bool is_word = type->size == 2 || type->size == 4 || type->size == 8;
    if (type->kind == 'i' || type->kind == 'u')
        return is_word || type->size == 1;
    return (type->kind == 'f' && is_word) || (type->kind == 'b' && type->size == 1) ||
           (type->kind == 'V' && type->size > 0 && type->size < 4096);
}

static wg_status add_field(header *in, const char *type, size_t count, wg_error *error) {
    field added = {.big_endian = type[0] == '>', .count = count};
    char *end = NULL;
    if (strlen(type) >= 3 && strchr("<>|=", type[0])) {
        added.kind = type[1];
        added.size = strtoul(type + 2, &end, 10);
    }
    if (!end || *end || !is_supported(&added))
        return fail_input(error, "arrays of type '%s' are not supported; save integers, floats or booleans",
                          type);
    if (in->field_count == MAX_FIELDS || count == 0 || count > UINT32_MAX)
        return fail_input(error, "the array has more than %d fields, or one that is empty or huge",
                          MAX_FIELDS);
    in->fields[in->field_count++] = added;
    in->record_size += added.size * count;
    in->record_numbers += added.kind == 'V' ? 0 : count;
    return WG_OK;
}

// '<f4', or [('position', '<f4', (3,)), ('id', '<u4')].
static wg_status read_type(header *in, wg_error *error) {
    char name[2], type[16];
    if (read_string(in, type, sizeof type))
        return add_field(in, type, 1, error);
    if (!accept(in, "["))
        return fail_damaged(error);
    while (!accept(in, "]")) {
        npy_shape inner = {.count = 1};
        if (!accept(in, "(") || !read_string(in, name, sizeof name) || !accept(in, ","))
            return fail_damaged(error);
        if (!read_string(in, type, sizeof type))
            return fail_input(error, "records inside records are not supported; save a flat array");
        if ((accept(in, ",") && !read_shape(in, &inner)) || !accept(in, ")"))
            return fail_damaged(error);
        TRY(add_field(in, type, inner.count, error));
        accept(in, ",");
    }
    return WG_OK;
}

static wg_status read_dictionary(header *in, wg_error *error) {
    if (!accept(in, "{"))
        return fail_damaged(error);
    while (!accept(in, "}")) {
        char key[16];
        if (!read_string(in, key, sizeof key) || !accept(in, ":"))
            return fail_damaged(error);
        if (strcmp(key, "descr") == 0 && in->field_count == 0)
            TRY(read_type(in, error));
        else if (strcmp(key, "shape") == 0 && read_shape(in, &in->shape))
            in->has_shape = true;
        else if (strcmp(key, "fortran_order") == 0 && accept(in, "True"))
            in->fortran_order = true;
        else if (strcmp(key, "fortran_order") != 0 || !accept(in, "False"))
            return fail_damaged(error);
        accept(in, ",");
    }
    if (!in->has_shape || in->record_numbers == 0)
        return fail_damaged(error);
    return WG_OK;
}

static uint64_t read_bits(const uint8_t *bytes, size_t size, bool big_endian) {
    uint64_t bits = 0;
    for (size_t k = 0; k < size; k++)
        bits = bits << 8 | bytes[big_endian ? k : size - 1 - k];
    return bits;
}

static wg_status read_header(const uint8_t *bytes, size_t size, header *in, wg_error *error) {
    if (size < 12 || memcmp(bytes, NPY_MAGIC, strlen(NPY_MAGIC)) != 0)
        return fail_input(error, "this is not a .npy file; write one with numpy.save");
    if (bytes[6] < 1 || bytes[6] > 3)
        return fail_input(error, "version %d of the .npy format is not supported", bytes[6]);
    const size_t start = bytes[6] == 1 ? 10 : 12;
    const uint64_t length = read_bits(bytes + 8, start - 8, false);
    if (length > size - start)
        return fail_damaged(error);
    in->at = (const char *)bytes + start;
    in->end = in->at + length;
    return read_dictionary(in, error);
}

// ---- The array ----

static double read_number(const uint8_t *bytes, const field *type) {
    const uint64_t bits = read_bits(bytes, type->size, type->big_endian);
    const uint64_t sign = (uint64_t)1 << (8 * type->size - 1) % 64;
    if (type->kind == 'i')
        return (double)(int64_t)((bits ^ sign) - sign);
    if (type->kind != 'f')
        return (double)bits;
    if (type->size == 2)
        return half_decode((uint32_t)bits);
    const union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return type->size == 4 ? single.value : wide.value;
}

// Where the file keeps the record that comes at `index` when the last axis counts fastest.
static size_t stored_index(const header *in, size_t index) {
    if (!in->fortran_order)
        return index;
    size_t stored = 0;
    for (size_t axis = in->shape.rank; axis-- > 0; index /= in->shape.lengths[axis])
        stored = stored * in->shape.lengths[axis] + index % in->shape.lengths[axis];
    return stored;
}

static void read_records(const header *in, double *values) {
    for (size_t index = 0; index < in->shape.count; index++) {
        const uint8_t *at = (const uint8_t *)in->end + stored_index(in, index) * in->record_size;
        for (const field *type = in->fields; type < in->fields + in->field_count; type++)
            for (size_t k = 0; k < type->count; k++, at += type->size)
                if (type->kind != 'V')
                    *values++ = read_number(at, type);
    }
}

// The last axes must make up one element, unless the array is flat.
static bool splits_into_rows(const header *in, size_t columns) {
    size_t numbers = in->record_numbers;
    if (numbers == 1 && in->shape.rank == 1)
        return in->shape.count % columns == 0;
    for (size_t axis = in->shape.rank; axis > 0 && numbers < columns; axis--)
        numbers *= in->shape.lengths[axis - 1];
    return numbers == columns;
}

// A matrix, a list of records, or a matrix of triples. Axes of length 1 in front or behind count for nothing.
static wg_status take_own_shape(const header *in, table *out, wg_error *error) {
    size_t lengths[MAX_RANK + 1];
    size_t rank = 0;
    for (size_t axis = 0; axis < in->shape.rank; axis++)
        if (in->shape.lengths[axis] > 1 || (in->shape.rank <= 2 && in->record_numbers == 1))
            lengths[rank++] = in->shape.lengths[axis];
    if (in->record_numbers > 1)
        lengths[rank++] = in->record_numbers;
    if (rank > 3 || (rank == 3 && lengths[2] != 3))
        return fail_input(error,
                          "the array has %zu axes, and the last is %zu long; save a matrix, or points "
                          "whose last axis is x, y and z",
                          rank, lengths[rank - 1]);
    out->rows = rank > 1 ? lengths[0] : 1;
    out->columns = rank > 1 ? lengths[1] : rank > 0 ? lengths[0] : 1;
    out->has_triples = rank == 3;
    return WG_OK;
}

static wg_status read_array(const header *in, size_t size, size_t columns, table *out, wg_error *error) {
    size_t expected = 0;
    if (in->shape.count == 0)
        return fail_input(error, "the array is empty");
    if (!size_multiply(in->shape.count, in->record_size, &expected) || expected != size)
        return fail_input(error, "the file is damaged: its %zu bytes of data are %s than its header promises",
                          size, expected && expected < size ? "more" : "fewer");
    if (columns != ANY_COLUMNS && !splits_into_rows(in, columns))
        return fail_input(error,
                          "an element has %zu number%s, which neither the array's last axis (%zu) nor its "
                          "fields (%zu) match",
                          columns, columns == 1 ? "" : "s",
                          in->shape.rank ? in->shape.lengths[in->shape.rank - 1] : 1, in->record_numbers);
    const size_t count = in->shape.count * in->record_numbers;
    if (columns == ANY_COLUMNS)
        TRY(take_own_shape(in, out, error));
    else
        *out = (table){.rows = count / columns, .columns = columns};
    out->values = calloc(count, sizeof(double));
    if (!out->values)
        return fail_memory(error);
    out->rank = in->record_numbers == 1 && in->shape.rank <= COUNT_OF(out->shape) ? in->shape.rank : 0;
    memcpy(out->shape, in->shape.lengths, out->rank * sizeof *out->shape);
    read_records(in, out->values);
    return WG_OK;
}

wg_status table_from_npy(const void *bytes, size_t size, const table_desc *desc, table *out,
                         wg_error *error) {
    *out = (table){0};
    header in = {0};
    TRY(read_header(bytes, size, &in, error));
    return read_array(&in, size - (size_t)(in.end - (const char *)bytes), desc->columns, out, error);
}
