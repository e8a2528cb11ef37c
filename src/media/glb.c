#include "media/glb.h"

#include <jansson.h>
#include <stdlib.h>

// The format's own numbers.
enum { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126, VERTEX_DATA = 34962, INDEX_DATA = 34963 };

#define UNLIT "KHR_materials_unlit"

typedef struct document {
    json_t *root;
    uint64_t vertex_offset, index_offset; // of the next source
    bool has_failed;                      // memory ran out
} document;

double glb_linear(uint8_t channel) {
    const double value = channel / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

// Takes the value.
static void set(document *doc, json_t *object, const char *key, json_t *value) {
    doc->has_failed |= json_object_set_new(object, key, value) != 0;
}

// Adds the item to one of the document's lists, and returns its index.
static int add(document *doc, const char *list, json_t *item) {
    if (!json_object_get(doc->root, list))
        set(doc, doc->root, list, json_array());
    json_t *items = json_object_get(doc->root, list);
    doc->has_failed |= json_array_append_new(items, item) != 0;
    return (int)json_array_size(items) - 1;
}

static uint64_t vertex_size(const mesh_source *source) {
    return source->material.is_one_color ? GLB_PLAIN_VERTEX_SIZE : GLB_COLORED_VERTEX_SIZE;
}

static json_t *make_view(uint64_t *offset, uint64_t size, int target) {
    *offset += size;
    return json_pack("{si sI sI si}", "buffer", 0, "byteOffset", (json_int_t)(*offset - size), "byteLength",
                     (json_int_t)size, "target", target);
}

static json_t *make_accessor(int view, int offset, int component, const char *type, uint64_t count) {
    return json_pack("{si si si ss sI}", "bufferView", view, "byteOffset", offset, "componentType", component,
                     "type", type, "count", (json_int_t)count);
}

static json_t *make_attributes(document *doc, const mesh_source *source) {
    json_t *data = make_view(&doc->vertex_offset, source->vertices * vertex_size(source), VERTEX_DATA);
    set(doc, data, "byteStride", json_integer((json_int_t)vertex_size(source)));
    const int view = add(doc, "bufferViews", data);

    const vec3 a = glb_turn(source, source->lower);
    const vec3 b = glb_turn(source, source->upper);
    json_t *positions = make_accessor(view, 0, FLOAT, "VEC3", source->vertices);
    set(doc, positions, "min", json_pack("[fff]", a.x, a.y, fmin(a.z, b.z)));
    set(doc, positions, "max", json_pack("[fff]", b.x, b.y, fmax(a.z, b.z)));
    json_t *attributes = json_object();
    set(doc, attributes, "POSITION", json_integer(add(doc, "accessors", positions)));
    json_t *normals = make_accessor(view, 12, FLOAT, "VEC3", source->vertices);
    set(doc, attributes, "NORMAL", json_integer(add(doc, "accessors", normals)));
    if (source->material.is_one_color)
        return attributes;
    json_t *colors = make_accessor(view, GLB_PLAIN_VERTEX_SIZE, UNSIGNED_SHORT, "VEC4", source->vertices);
    set(doc, colors, "normalized", json_true());
    set(doc, attributes, "COLOR_0", json_integer(add(doc, "accessors", colors)));
    return attributes;
}

static json_t *make_material(document *doc, const mesh_source *source) {
    const mesh_material *material = &source->material;
    double color[3];
    for (int k = 0; k < 3; k++)
        color[k] = material->is_one_color ? glb_linear(material->color[k]) : 1;
    json_t *made = json_pack("{ss s{s[ffff] sf sf} ss sb}", "name", source->name, "pbrMetallicRoughness",
                             "baseColorFactor", color[0], color[1], color[2], material->opacity,
                             "metallicFactor", 0.0, "roughnessFactor", 0.5, "alphaMode",
                             material->opacity < 1 ? "BLEND" : "OPAQUE", "doubleSided", true);
    if (material->is_unlit) {
        set(doc, made, "extensions", json_pack("{s{}}", UNLIT));
        set(doc, doc->root, "extensionsUsed", json_pack("[s]", UNLIT));
    }
    return made;
}

// Returns its node.
static int add_source(document *doc, const mesh_source *source) {
    json_t *attributes = make_attributes(doc, source);
    const int view = add(doc, "bufferViews",
                         make_view(&doc->index_offset, source->triangles * GLB_TRIANGLE_SIZE, INDEX_DATA));
    const int indices =
        add(doc, "accessors", make_accessor(view, 0, UNSIGNED_INT, "SCALAR", 3 * source->triangles));
    const int material = add(doc, "materials", make_material(doc, source));
    const int mesh = add(doc, "meshes",
                         json_pack("{ss s[{so si si}]}", "name", source->name, "primitives", "attributes",
                                   attributes, "indices", indices, "material", material));
    return add(doc, "nodes", json_pack("{ss si}", "name", source->name, "mesh", mesh));
}

static int add_json(const char *bytes, size_t count, void *out) {
    text_add_bytes(out, bytes, count);
    return 0;
}

wg_status glb_describe(const mesh_source *sources, size_t count, text *json, uint64_t *data_size,
                       wg_error *error) {
    document doc = {
        .root = json_pack("{s{ss ss} si}", "asset", "version", "2.0", "generator", "Wavegrid", "scene", 0)};
    for (size_t k = 0; k < count; k++)
        doc.index_offset += sources[k].vertices * vertex_size(&sources[k]);
    json_t *nodes = json_array();
    for (size_t k = 0; k < count; k++)
        doc.has_failed |= json_array_append_new(nodes, json_integer(add_source(&doc, &sources[k]))) != 0;
    add(&doc, "scenes", json_pack("{so}", "nodes", nodes));
    add(&doc, "buffers", json_pack("{sI}", "byteLength", (json_int_t)doc.index_offset));
    doc.has_failed = doc.has_failed || json_dump_callback(doc.root, add_json, json, JSON_COMPACT) != 0;
    json_decref(doc.root);
    text_add_bytes(json, "   ", -json->length % 4);
    *data_size = doc.index_offset;
    return doc.has_failed ? fail_memory(error) : text_check(json, error);
}
