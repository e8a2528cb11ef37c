#include "os/isolate.h"

#include "os/thread.h"
#include "os/windows/system.h"

// Kept free for end_crashed_thread, in case the crash is an overflow of the stack.
enum { SPARE_STACK = 64 << 10 };

typedef struct call {
    void (*work)(const void *user, void *result);
    const void *user;
    void *result;
} call;

__attribute__((used)) static EXCEPTION_DISPOSITION end_crashed_thread(void) {
    ExitThread(ISOLATED_CRASHED);
}

// GCC has no __try. The directive does the same: Windows calls that handler for whatever is raised below this
// function and not handled there. Other threads, and the host's own handlers, are not affected.
static DWORD WINAPI run_guarded(void *argument) {
    __asm__(".seh_handler end_crashed_thread, @except");
    const call *guarded = argument;
    SetThreadStackGuarantee(&(ULONG){SPARE_STACK});
    guarded->work(guarded->user, guarded->result);
    return ISOLATED_SURVIVED;
}

isolated_outcome run_isolated(void (*work)(const void *user, void *result), const void *user, void *result,
                              size_t size) {
    (void)size;
    call guarded = {work, user, result};
    HANDLE worker =
        CreateThread(NULL, THREAD_STACK_SIZE, run_guarded, &guarded, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!worker)
        return ISOLATED_UNKNOWN;
    DWORD outcome = ISOLATED_UNKNOWN;
    WaitForSingleObject(worker, INFINITE);
    GetExitCodeThread(worker, &outcome);
    CloseHandle(worker);
    return (isolated_outcome)outcome;
}
