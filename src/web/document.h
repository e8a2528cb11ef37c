// The scene on the page, and its framed model. A change that is refused leaves both as they were.
#pragma once

#include "web/attachments.h"

// Start from {0}.
typedef struct document {
    pool *pool;
    scene scene;
    scene draft;  // see document_edit
    scene fitted; // with resolutions that a browser can draw
    model model;
    attachments attachments;
    wg_notes notes;
} document;

// Replaces the scene with that of a scene file's text.
wg_status document_open(document *document, const char *source, wg_error *error);

// A copy of the scene to change, and then to pass on with the status of that change.
scene *document_edit(document *document);
wg_status document_commit(document *document, wg_status status, wg_error *error);

// Adds what the page's controls show, as JSON.
void document_describe(const document *document, text *out);
