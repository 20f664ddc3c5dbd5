/* Run it with CLEMBED_LOG=1 to see that the library's kernel comes from a blob. */
#include "brighten.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    unsigned char pixels[] = {0, 100, 250};
    if (!brighten(pixels, sizeof pixels, 10)) {
        fputs("application: the library could not use OpenCL\n", stderr);
        return EXIT_FAILURE;
    }
    printf("%d %d %d\n", pixels[0], pixels[1], pixels[2]);
    return pixels[0] == 10 && pixels[1] == 110 && pixels[2] == 255 ? EXIT_SUCCESS : EXIT_FAILURE;
}
