#include "os/signals.h"

#include "os/windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>

// MinGW's start-up code reads this. A formula such as x*y is no pattern for file names.
int _dowildcard = 0; // NOLINT(bugprone-reserved-identifier)

static atomic_bool is_deferred, received;

// The console belongs to the shell, and outlives us.
static UINT shells_code_page;

static void restore_console(void) {
    if (shells_code_page)
        SetConsoleOutputCP(shells_code_page);
}

// Windows calls this in a new thread, for Ctrl-C, Ctrl-Break and a closing console, and then ends the
// process.
static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    if (is_deferred) {
        received = true;
        Sleep(1000 * INTERRUPT_GRACE_SECONDS);
    }
    restore_console();
    return FALSE;
}

void signals_prepare(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    (void)setvbuf(stderr, NULL, _IONBF, 0); // or messages to a file or a pipe would wait for the exit
    DWORD mode = 0;
    if (GetConsoleMode(stream_handle(stderr), &mode)) // the progress bar erases with an escape sequence
        SetConsoleMode(stream_handle(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    shells_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    (void)atexit(restore_console);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

void interrupt_defer(void) {
    is_deferred = true;
}

bool interrupt_requested(void) {
    return received;
}

void interrupt_deliver(void) {
    if (!received)
        return;
    restore_console();
    TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}
