#pragma once

#include <stddef.h>

/* Adds `amount` to each pixel, up to 255. Returns 0 if this machine has no OpenCL device, or if that fails.
 */
int brighten(unsigned char* pixels, size_t count, unsigned char amount);
