// Reports the device macros that it sees. A blob must report what the source does.
#ifndef __MACROS_CL__
#define __MACROS_CL__

kernel void macros(global uint* out) {
#if __OPENCL_VERSION__ >= 200
    out[0] = 1;
#endif
    out[1] = 1;
#ifdef cl_khr_fp64
    out[2] = 1;
#elif defined(cl_amd_fp64)
    out[2] = 2;
#endif
#ifdef cl_khr_fp16
    out[3] = 1;
#endif
#ifdef cl_amd_media_ops
    out[4] = 1;
#endif
#ifdef __IMAGE_SUPPORT__
    out[5] = 1;
#endif
#if defined(__ENDIAN_LITTLE__) && !defined(__EMBEDDED_PROFILE__)
    out[6] = 1;
#endif
#ifdef cl_khr_int64_base_atomics
    out[7] = 1;
#endif
#ifdef cl_khr_3d_image_writes
    out[8] = 1;
#endif
#ifdef __AMDGCN__
    out[9] = 1;
#endif
#if defined(__cplusplus) || defined(__CUDACC__) || defined(__APPLE__)
    out[10] = 1;
#endif
}

#endif
