// Included before the sequences' own code, it turns them into a host that opens OpenCL itself.
#pragma once

#include <CL/cl.h>

void* opencl_function(const char* name);

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define OPENED(name) (reinterpret_cast<decltype(&name)>(opencl_function(#name)))
#define clBuildProgram OPENED(clBuildProgram)
#define clCloneKernel OPENED(clCloneKernel)
#define clCompileProgram OPENED(clCompileProgram)
#define clCreateBuffer OPENED(clCreateBuffer)
#define clCreateCommandQueue OPENED(clCreateCommandQueue)
#define clCreateContext OPENED(clCreateContext)
#define clCreateKernel OPENED(clCreateKernel)
#define clCreateKernelsInProgram OPENED(clCreateKernelsInProgram)
#define clCreateProgramWithBinary OPENED(clCreateProgramWithBinary)
#define clCreateProgramWithSource OPENED(clCreateProgramWithSource)
#define clEnqueueNDRangeKernel OPENED(clEnqueueNDRangeKernel)
#define clEnqueueReadBuffer OPENED(clEnqueueReadBuffer)
#define clGetDeviceIDs OPENED(clGetDeviceIDs)
#define clGetDeviceInfo OPENED(clGetDeviceInfo)
#define clGetKernelArgInfo OPENED(clGetKernelArgInfo)
#define clGetKernelInfo OPENED(clGetKernelInfo)
#define clGetKernelWorkGroupInfo OPENED(clGetKernelWorkGroupInfo)
#define clGetPlatformIDs OPENED(clGetPlatformIDs)
#define clGetPlatformInfo OPENED(clGetPlatformInfo)
#define clGetProgramBuildInfo OPENED(clGetProgramBuildInfo)
#define clGetProgramInfo OPENED(clGetProgramInfo)
#define clLinkProgram OPENED(clLinkProgram)
#define clReleaseCommandQueue OPENED(clReleaseCommandQueue)
#define clReleaseContext OPENED(clReleaseContext)
#define clReleaseKernel OPENED(clReleaseKernel)
#define clReleaseMemObject OPENED(clReleaseMemObject)
#define clReleaseProgram OPENED(clReleaseProgram)
#define clRetainKernel OPENED(clRetainKernel)
#define clRetainProgram OPENED(clRetainProgram)
#define clSetKernelArg OPENED(clSetKernelArg)
