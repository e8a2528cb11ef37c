#include "os/windows/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

static int errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_PARAMETER:
        return EINVAL;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    default:
        return EIO;
    }
}

bool fail_with_last_error(void) {
    errno = errno_of(GetLastError());
    return false;
}

// Room for a result whose size a call of Windows gave, or 0 if that call failed.
static void *allocate(size_t count, size_t size) {
    if (count > 0)
        return calloc(count, size);
    fail_with_last_error();
    return NULL;
}

wchar_t *wide_from_utf8(const char *string) {
    const int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, string, -1, NULL, 0);
    wchar_t *wide = allocate((size_t)count, sizeof *wide);
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, string, -1, wide, count);
    return wide;
}

char *utf8_from_wide(const wchar_t *string) {
    const int count = WideCharToMultiByte(CP_UTF8, 0, string, -1, NULL, 0, NULL, NULL);
    char *narrow = allocate((size_t)count, 1);
    if (narrow)
        WideCharToMultiByte(CP_UTF8, 0, string, -1, narrow, count, NULL, NULL);
    return narrow;
}

// C:\a becomes \\?\C:\a, and \\server\a becomes \\?\UNC\server\a.
static wchar_t *lift_length_limit(const wchar_t *full) {
    const bool is_done = wcsncmp(full, DEVICE_PREFIX, 4) == 0 || wcsncmp(full, L"\\\\?\\", 4) == 0;
    const bool is_remote = !is_done && full[0] == L'\\';
    const wchar_t *prefix = is_done ? L"" : is_remote ? L"\\\\?\\UNC" : L"\\\\?\\";
    wchar_t *lifted = calloc(wcslen(prefix) + wcslen(full) + 1, sizeof *lifted);
    if (lifted)
        wcscat(wcscat(lifted, prefix), full + is_remote);
    return lifted;
}

wchar_t *wide_path(const char *path) {
    errno = ENOENT;
    wchar_t *given = path[0] ? wide_from_utf8(path) : NULL;
    wchar_t *full = given ? calloc(LONGEST_PATH, sizeof *full) : NULL;
    wchar_t *lifted = NULL;
    if (full && GetFullPathNameW(given, LONGEST_PATH, full, NULL))
        lifted = lift_length_limit(full);
    else if (full)
        fail_with_last_error();
    free(full);
    free(given);
    return lifted;
}

HANDLE handle_open(const char *path, DWORD access, DWORD creation) {
    wchar_t *wide = wide_path(path);
    if (!wide)
        return INVALID_HANDLE_VALUE;
    HANDLE handle = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                creation, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        fail_with_last_error();
    free(wide);
    return handle;
}

FILE *stream_from_handle(HANDLE handle, const char *mode) {
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    const int descriptor =
        _open_osfhandle((intptr_t)handle, _O_NOINHERIT | (mode[0] == 'r' ? _O_RDONLY : _O_WRONLY));
    if (descriptor < 0) {
        CloseHandle(handle);
        return NULL;
    }
    FILE *stream = _fdopen(descriptor, mode);
    if (!stream)
        _close(descriptor);
    return stream;
}

HANDLE stream_handle(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

wchar_t *handle_path(HANDLE handle) {
    const DWORD count = GetFinalPathNameByHandleW(handle, NULL, 0, 0);
    wchar_t *path = allocate(count ? count + 1 : 0, sizeof *path);
    if (path)
        GetFinalPathNameByHandleW(handle, path, count + 1, 0);
    return path;
}
