// Debian has no ffmpeg for Windows. This ffmpeg.exe takes its arguments, input and files as a Windows program
// does, and has Wine run Linux's ffmpeg on them. With FFMPEG_FAILS set, it complains at length and fails.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum { MOST_ARGUMENTS = 128, WORD_SIZE = 4096 };

static void *wine_function(const char *library, const char *name) {
    return (void *)GetProcAddress(GetModuleHandleA(library), name);
}

// Opens the file as ffmpeg would, which fails if Wavegrid does not share it.
static void name_for_linux(const wchar_t *path, char out[WORD_SIZE]) {
    char *(*convert)(const wchar_t *) = wine_function("kernel32", "wine_get_unix_file_name");
    FILE *stream = _wfopen(path, L"r+b");
    if (!stream)
        exit(2);
    (void)fclose(stream);
    (void)snprintf(out, WORD_SIZE, "file:%s", convert(path));
}

// Linux's programs cannot read Wine's pipes.
static void save_input(wchar_t path[MAX_PATH]) {
    wchar_t folder[MAX_PATH];
    GetTempPathW(MAX_PATH, folder);
    GetTempFileNameW(folder, L"raw", 0, path);
    FILE *copy = _wfopen(path, L"wb");
    _setmode(_fileno(stdin), _O_BINARY);
    static char chunk[1 << 16];
    for (size_t count; (count = fread(chunk, 1, sizeof chunk, stdin)) > 0;)
        (void)fwrite(chunk, 1, count, copy);
    (void)fclose(copy);
}

int wmain(int argc, wchar_t **argv) {
    wchar_t input[MAX_PATH];
    if (getenv("FFMPEG_FAILS")) {
        for (int line = 0; line < 100000; line++)
            (void)puts("Unknown encoder");
        return 8;
    }
    save_input(input);
    static char words[MOST_ARGUMENTS][WORD_SIZE];
    char *arguments[MOST_ARGUMENTS] = {"/usr/bin/ffmpeg"};
    for (int k = 1; k < argc && k + 1 < MOST_ARGUMENTS; k++) {
        arguments[k] = words[k];
        if (wcscmp(argv[k], L"pipe:0") == 0)
            name_for_linux(input, words[k]);
        else if (wcsncmp(argv[k], L"file:", 5) == 0)
            name_for_linux(argv[k] + 5, words[k]);
        else
            WideCharToMultiByte(CP_UTF8, 0, argv[k], -1, words[k], WORD_SIZE, NULL, NULL);
    }
    int (*spawn)(char **, int) = wine_function("ntdll", "__wine_unix_spawnvp");
    const int status = spawn(arguments, TRUE);
    DeleteFileW(input);
    return status;
}
