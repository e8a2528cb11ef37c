#include "os/signals.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int received;

void signals_prepare(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)signal(SIGCHLD, SIG_DFL);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", O_RDONLY);
}

static void die_of(int signal_number) {
    (void)signal(signal_number, SIG_DFL);
    (void)raise(signal_number);
}

static void on_alarm(int signal_number) {
    die_of(received ? received : signal_number);
}

static void on_interrupt(int signal_number) {
    if (atomic_exchange(&received, signal_number) == 0)
        alarm(INTERRUPT_GRACE_SECONDS);
}

// A signal that the caller ignores, as nohup does, stays ignored.
static void handle(int signal_number, void (*handler)(int)) {
    struct sigaction action = {0};
    if (sigaction(signal_number, NULL, &action) != 0 || action.sa_handler == SIG_IGN)
        return;
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    (void)sigaction(signal_number, &action, NULL);
}

void interrupt_defer(void) {
    handle(SIGALRM, on_alarm);
    handle(SIGINT, on_interrupt);
    handle(SIGTERM, on_interrupt);
    handle(SIGHUP, on_interrupt);
}

bool interrupt_requested(void) {
    return received != 0;
}

void interrupt_deliver(void) {
    if (received)
        die_of(received);
}
