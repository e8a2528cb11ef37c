#include "os/terminal.h"

#include "os/windows/system.h"

// _isatty would also say yes to NUL.
bool stream_is_terminal(FILE *stream) {
    return GetConsoleMode(stream_handle(stream), &(DWORD){0});
}

int terminal_columns(FILE *stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(stream_handle(stream), &screen) ? screen.dwSize.X : 0;
}
