// Linked into every program of a sanitized build, so that it needs nothing in its environment.
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers look for these names.
#pragma GCC visibility push(default)

// The usual status, 1, is also that of a check that ran and failed, which some tests expect.
const char *__asan_default_options(void) {
    return "exitcode=99:print_suppressions=0";
}

const char *__ubsan_default_options(void) {
    return "exitcode=99:print_stacktrace=1";
}

// What the driver and the validation layer allocate and lose. The layer reports any Vulkan object that we
// leak.
const char *__lsan_default_suppressions(void) {
    return "leak:libvulkan_lvp.so\nleak:libVkLayer_khronos_validation.so\n";
}

// Drivers stay loaded. Otherwise all that their globals point to would count as leaked, by no module's name.
int dlclose(void *library) {
    (void)library;
    return 0;
}

#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier)
