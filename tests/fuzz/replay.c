// Stands in for libFuzzer: gives each file that the arguments name to the target, once.
#include "core/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(int argc, char **argv) {
    for (int k = 1; k < argc; k++) {
        text bytes = {0};
        wg_error error;
        const wg_status status = file_read(argv[k], "seed", (size_t)1 << 24, &bytes, &error);
        (void)fprintf(stderr, "%s\n", status == WG_OK ? argv[k] : error.message);
        if (status == WG_OK)
            LLVMFuzzerTestOneInput((const uint8_t *)bytes.data, bytes.length);
        text_free(&bytes);
        if (status != WG_OK)
            return 1;
    }
    return 0;
}
