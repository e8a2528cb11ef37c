#include "core/error.h"

#include "core/utf8.h"

#include <string.h>

enum { MESSAGE_SIZE = sizeof(((wg_error *)NULL)->message) };

// A message that was cut short must not end in half a UTF-8 character.
static void format_message(char message[MESSAGE_SIZE], const char *format, va_list arguments) {
    if (c_vsnprintf(message, MESSAGE_SIZE, format, arguments) < MESSAGE_SIZE)
        return;
    const size_t end = utf8_start(message, MESSAGE_SIZE - sizeof "...");
    memcpy(message + end, "...", sizeof "...");
}

void error_set(wg_error *error, wg_status status, const char *format, ...) {
    if (!error)
        return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_message(message, format, arguments);
    va_end(arguments);
    error->status = status;
    memcpy(error->message, message, strlen(message) + 1);
}

void error_prefix(wg_error *error, const char *format, ...) {
    if (!error)
        return;
    char prefix[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_message(prefix, format, arguments);
    va_end(arguments);
    error_set(error, error->status, "%s%s", prefix, error->message);
}

void note(const wg_notes *notes, const char *format, ...) {
    if (!notes || !notes->callback)
        return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_message(message, format, arguments);
    va_end(arguments);
    notes->callback(notes->user, message);
}

wg_status progress_report(const wg_progress *progress, double fraction, wg_error *error) {
    if (!progress || !progress->callback || progress->callback(progress->user, fraction))
        return WG_OK;
    error_set(error, WG_CANCELLED, "cancelled");
    return WG_CANCELLED;
}
