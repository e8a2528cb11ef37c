// wavegrid_launcher --serve
//
// Half of a short run goes on loading the driver and the validation layer, and on glslang's tables. This does
// that once, and then forks a process for each run, which goes through the program's own main(). With other
// arguments it is the program. ../launcher.py is the other end.
//
// A request on standard input is four lists: the folder, the two files for output and messages, the
// arguments, and the environment. Each is a count and that many strings, all ended by NUL. The answer is a
// line with the process's id, and later a line with its wait status.
#include <dlfcn.h>
#include <fcntl.h>
#include <shaderc/shaderc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_NOT_STARTED = 127 };

int wavegrid_main(int argc, char **argv);

typedef struct list {
    int count;
    char **items; // ends with NULL
} list;

typedef struct request {
    list folder, outputs, arguments, environment;
} request;

// The end of the input ends the launcher.
static char *read_string(void) {
    char *string = NULL;
    size_t capacity = 0;
    if (getdelim(&string, &capacity, '\0', stdin) < 0)
        _exit(EXIT_SUCCESS);
    return string;
}

static void read_list(list *list) {
    for (int k = 0; k < list->count; k++)
        free(list->items[k]);
    free(list->items);
    char *count = read_string();
    list->count = (int)strtol(count, NULL, 10);
    free(count);
    list->items = calloc((size_t)list->count + 1, sizeof *list->items);
    if (!list->items)
        abort();
    for (int k = 0; k < list->count; k++)
        list->items[k] = read_string();
}

// glslang keeps a table for each language and target while any compiler is open, so this one never closes.
static void prepare_table(shaderc_source_language language, uint32_t target, const char *source) {
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_source_language(options, language);
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, target);
    shaderc_result_release(shaderc_compile_into_spv(shaderc_compiler_initialize(), source, strlen(source),
                                                    shaderc_compute_shader, "", "main", options));
    shaderc_compile_options_release(options);
}

static void redirect(int descriptor, const char *path, int mode) {
    const int opened = open(path, mode);
    if (opened < 0 || dup2(opened, descriptor) < 0)
        _exit(EXIT_NOT_STARTED);
    close(opened);
}

static void run(const request *request) {
    if (request->outputs.count != 2 || request->folder.count != 1)
        _exit(EXIT_NOT_STARTED);
    const int answers = dup(STDOUT_FILENO);
    redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, request->outputs.items[0], O_WRONLY);
    redirect(STDERR_FILENO, request->outputs.items[1], O_WRONLY);
    dprintf(answers, "%d\n", getpid());
    close(answers);
    environ = request->environment.items;
    if (chdir(request->folder.items[0]) != 0)
        _exit(EXIT_NOT_STARTED);
    exit(wavegrid_main(request->arguments.count, request->arguments.items));
}

int main(int argc, char **argv) {
    if (argc != 2 || strcmp(argv[1], "--serve") != 0)
        return wavegrid_main(argc, argv);
    // No Vulkan call is made here: a driver's threads would not survive a fork.
    dlopen("libvulkan_lvp.so", RTLD_NOW);
    dlopen("libVkLayer_khronos_validation.so", RTLD_NOW);
    prepare_table(shaderc_source_language_glsl, shaderc_env_version_vulkan_1_2,
                  "#version 450\nvoid main() {}");
    prepare_table(shaderc_source_language_hlsl, shaderc_env_version_vulkan_1_1, "void main() {}");
    for (request request = {0};;) {
        read_list(&request.folder);
        read_list(&request.outputs);
        read_list(&request.arguments);
        read_list(&request.environment);
        const pid_t child = fork();
        if (child == 0)
            run(&request);
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) < 0)
            abort();
        dprintf(STDOUT_FILENO, "%d\n", status);
    }
}
