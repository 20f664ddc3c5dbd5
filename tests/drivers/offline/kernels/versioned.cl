// Only the device's OpenCL version tells its two meanings apart.
kernel void versioned(global uint* out) {
#if __OPENCL_VERSION__ >= 300
    out[0] = 3;
#else
    out[0] = 1;
#endif
}
