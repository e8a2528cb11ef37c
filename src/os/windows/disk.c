#include "os/disk.h"

#include "os/windows/system.h"

#include <stdlib.h>
#include <wchar.h>

uint64_t disk_free_space(FILE *stream) {
    wchar_t *path = handle_path(stream_handle(stream));
    wchar_t *separator = path ? wcsrchr(path, L'\\') : NULL;
    if (separator)
        separator[1] = L'\0';
    ULARGE_INTEGER space;
    const bool is_known = separator && GetDiskFreeSpaceExW(path, &space, NULL, NULL);
    free(path);
    return is_known ? space.QuadPart : UINT64_MAX;
}

uint64_t disk_file_limit(void) {
    return UINT64_MAX;
}

// An allocation below the file's size would cut it short, and standard output may hold something already.
void disk_reserve(FILE *stream, uint64_t bytes) {
    FILE_ALLOCATION_INFO wanted = {.AllocationSize.QuadPart = (LONGLONG)bytes};
    LARGE_INTEGER size;
    if (GetFileSizeEx(stream_handle(stream), &size) && size.QuadPart < wanted.AllocationSize.QuadPart)
        SetFileInformationByHandle(stream_handle(stream), FileAllocationInfo, &wanted, sizeof wanted);
}
