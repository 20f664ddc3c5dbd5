kernel void picture(global float4* x, read_only image2d_t image) { *x = read_imagef(image, (int2)0); }
