// fault_sweep FAULT COUNT ARGUMENTS...
//
// Runs the program's own main() with FAULT=1, FAULT=2 and so on up to COUNT. One process does them all, since
// loading the driver and the shader compiler takes far longer than a run that fails early. An @ in an
// argument becomes the run's number. Each run's messages end with the line "run NUMBER ended with STATUS".
#include "core/text.h"

#include <shaderc/shaderc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

enum { MAX_ARGUMENTS = 64 };

int wavegrid_main(int argc, char **argv);

static void run(const char *fault, unsigned number, int argc, char **argv) {
    char setting[128];
    snprintf(setting, sizeof setting, "%s=%u", fault, number);
    setenv("WAVEGRID_FAULTS", setting, 1);
    text copies[MAX_ARGUMENTS] = {0};
    char *arguments[MAX_ARGUMENTS + 2] = {"wavegrid"};
    for (int k = 0; k < argc; k++) {
        const char *mark = strchr(argv[k], '@');
        if (mark)
            text_printf(&copies[k], "%.*s%u%s", (int)(mark - argv[k]), argv[k], number, mark + 1);
        arguments[k + 1] = mark ? copies[k].data : argv[k];
    }
    const int status = wavegrid_main(argc + 1, arguments);
    fprintf(stderr, "run %u ended with %d\n", number, status);
    for (int k = 0; k < argc; k++)
        text_free(&copies[k]);
}

int main(int argc, char **argv) {
    if (argc < 4 || argc - 3 > MAX_ARGUMENTS)
        return EXIT_FAILURE;
    // These keep the driver, the layers and the compiler's tables loaded from run to run.
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    VkInstance keeper = VK_NULL_HANDLE;
    if (vkCreateInstance(&info, NULL, &keeper) != VK_SUCCESS)
        return EXIT_FAILURE;
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    const unsigned long count = strtoul(argv[2], NULL, 10);
    for (unsigned number = 1; number <= count; number++)
        run(argv[1], number, argc - 3, argv + 3);
    shaderc_compiler_release(compiler);
    vkDestroyInstance(keeper, NULL);
    return EXIT_SUCCESS;
}
