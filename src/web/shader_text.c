#include "web/shader_text.h"

#include "core/embedded.h"
#include "web/branchless.h"

#include <stdlib.h>
#include <string.h>

typedef struct rewriter {
    const char *generated;
    unsigned constants;
    text *out;
    text libraries; // the names of the files of formula/ that are in `out`
} rewriter;

static const struct {
    const char *vulkan, *es;
    bool is_for_locals;
} replacements[] = {
    {"gl_InstanceIndex", "INSTANCE_INDEX", false},
    {"gl_VertexIndex", "VERTEX_INDEX", false},
    {"const ", "", true}, // there it means a constant expression
};

// What follows `start`, or NULL if the line does not begin so.
static const char *after(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : NULL;
}

static const char *find_shader(const char *folder, const char *name, size_t length) {
    char path[200];
    c_snprintf(path, sizeof path, "shaders/%s%.*s", folder, (int)length, name);
    const embedded_file *file = embedded_find(path);
    return file ? file->data : NULL;
}

// A file in shaders/web/ takes the place of the one with its name.
static const char *find_source(const rewriter *r, const char *name, size_t length) {
    if (after(name, "generated.glsl"))
        return r->generated;
    const char *own = find_shader("web/", name, length);
    return own ? own : find_shader("", name, length);
}

static void add_replaced(const char *line, const char *end, text *out) {
    for (const char *at = line; at < end;) {
        size_t k = 0;
        while (k < COUNT_OF(replacements) &&
               !(*at == replacements[k].vulkan[0] && after(at, replacements[k].vulkan) &&
                 (line[0] == ' ' || !replacements[k].is_for_locals)))
            k++;
        if (k < COUNT_OF(replacements)) {
            text_add(out, replacements[k].es);
            at += strlen(replacements[k].vulkan);
        } else {
            text_add_bytes(out, at++, 1);
        }
    }
}

// Bindings and locations go, since WebGL2 matches by name.
static void add_declaration(const rewriter *r, const char *layout, const char *end) {
    const char *id = after(layout, "constant_id = ");
    const char *rest = strchr(layout, ')') + 2;
    if (id)
        text_printf(r->out, "%.*s= %s;", (int)strcspn(rest, "="), rest,
                    r->constants >> strtoul(id, NULL, 10) & 1 ? "true" : "false");
    else
        add_replaced(rest, end, r->out);
}

// NOLINTBEGIN(misc-no-recursion): includes nest only a few deep

static void add_file(rewriter *r, const char *name, size_t length);

static void add_source(rewriter *r, const char *source) {
    for (const char *line = source ? source : ""; *line;) {
        const char *end = line + strcspn(line, "\n");
        const char *included = after(line, "#include \"");
        if (included)
            add_file(r, included, strcspn(included, "\""));
        else if (after(line, "layout(") && !after(line, "layout(std140)"))
            add_declaration(r, after(line, "layout("), end);
        else if (!after(line, "#version") && !after(line, "#extension") && !after(line, "//"))
            add_replaced(line, end, r->out);
        text_add(r->out, "\n");
        line = end + (*end == '\n');
    }
}

// The files of formula/ include each other many times, and never under a condition.
static bool is_first_use(rewriter *r, const char *name, size_t length) {
    const size_t start = r->libraries.length;
    text_add_bytes(&r->libraries, name, length);
    const char *names = text_string(&r->libraries);
    return r->libraries.failed || strstr(names, names + start) == names + start;
}

static void add_file(rewriter *r, const char *name, size_t length) {
    const char *source = find_source(r, name, length);
    if (!source || (!after(name, "formula/") && source != r->generated)) {
        add_source(r, source);
    } else if (is_first_use(r, name, length)) {
        text flat = {0};
        branchless_add(source, &flat);
        add_source(r, flat.data);
        r->out->failed |= flat.failed;
        text_free(&flat);
    }
}

// NOLINTEND(misc-no-recursion)

void shader_text_add(const char *path, const shader_variant *variant, text *out) {
    rewriter r = {.generated = variant->generated, .constants = variant->constants, .out = out};
    const bool is_vertex = strstr(path, ".vert") != NULL;
    text_printf(out, "#version 300 es\n%s%s%s", variant->defines,
                variant->generated ? "#define GENERATED\n" : "",
                is_vertex ? "#define main vulkan_main\n" : "");
    add_source(&r, "#include \"prelude.glsl\"");
    add_source(&r, find_source(&r, path, strlen(path)));
    if (is_vertex)
        add_source(&r, "#include \"vertex_end.glsl\"");
    text_free(&r.libraries);
}
