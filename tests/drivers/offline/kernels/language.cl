// Without -cl-std, drivers differ over this.
kernel void language(global uint* out) {
    out[0] = __OPENCL_C_VERSION__;
}
