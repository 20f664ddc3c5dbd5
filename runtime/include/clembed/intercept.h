/* For a host that opens OpenCL itself, and links a kernel target with INTERCEPT. It needs no OpenCL header.
 */
#pragma once

#include <clembed/visibility.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Takes what dlsym() or GetProcAddress() found for the OpenCL function `name`, and gives the address to use.
 * Pass every function through it: those that clembed does not intercept, and null, come back as they are. */
CLEMBED_HIDDEN void* clembed_intercept_symbol(const char* name, void* address);

#ifdef __cplusplus
}
#endif
