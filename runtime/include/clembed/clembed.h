/* The C interface. It mirrors <clembed/clembed.hpp>; no exception crosses it.
 *
 * A function that can fail returns an OpenCL error code. If its `error` argument is not null, it receives a
 * description to free with clembed_error_free(), or null on success. Strings live as long as their handle.
 * Every `_free` function accepts null. */
#pragma once

/* A host that declares OpenCL's functions itself defines CLEMBED_NO_OPENCL_HEADERS. C11 and C++ let it repeat
 * these four types, before this header or after it. */
#if defined(CLEMBED_NO_OPENCL_HEADERS)
#include <stdint.h>
typedef int32_t cl_int;
typedef struct _cl_context* cl_context;
typedef struct _cl_device_id* cl_device_id;
typedef struct _cl_program* cl_program;
#elif !defined(__APPLE__)
#include <CL/cl.h>
#elif __has_include(<CL/cl.h>)
#include <CL/cl.h>
#else
#include <OpenCL/opencl.h>
#endif

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct clembed_bundle clembed_bundle;
typedef struct clembed_catalog clembed_catalog;
typedef struct clembed_options clembed_options;
typedef struct clembed_program clembed_program;
typedef struct clembed_error clembed_error;

typedef enum clembed_origin {
    CLEMBED_ORIGIN_EMBEDDED,
    CLEMBED_ORIGIN_CACHE,
    CLEMBED_ORIGIN_IL,
    CLEMBED_ORIGIN_SOURCE
} clembed_origin;

const char* clembed_origin_string(clembed_origin origin);

/* Bundles and catalogs. Look-ups give null for what is absent. */

const char* clembed_bundle_name(const clembed_bundle* bundle);
int clembed_bundle_is_library(const clembed_bundle* bundle);
size_t clembed_catalog_size(const clembed_catalog* catalog);
const clembed_bundle* clembed_catalog_at(const clembed_catalog* catalog, size_t index);
const clembed_bundle* clembed_catalog_find(const clembed_catalog* catalog, const char* name);

/* Options. Wherever options are taken, null means the defaults. Paths are UTF-8. */

typedef void (*clembed_progress)(size_t done, size_t total, void* user_data);

clembed_options* clembed_options_create(void);
void clembed_options_free(clembed_options* options);
cl_int clembed_options_add_definition(clembed_options* options, const char* definition);
cl_int clembed_options_set_build_options(clembed_options* options, const char* build_options);
cl_int clembed_options_set_require_embedded(clembed_options* options, int required);
cl_int clembed_options_set_cache_directory(clembed_options* options, const char* directory);
cl_int clembed_options_set_user_cache_directory(clembed_options* options, const char* application);
cl_int clembed_options_set_progress(clembed_options* options, clembed_progress callback, void* user_data);

/* Loading. On failure, no program is handed out. */

cl_int clembed_load(const clembed_bundle* bundle, cl_context context, cl_device_id device,
                    const clembed_options* options, clembed_program** program, clembed_error** error);

cl_int clembed_load_for_devices(const clembed_bundle* bundle, cl_context context, const cl_device_id* devices,
                                size_t device_count, const clembed_options* options,
                                clembed_program** program, clembed_error** error);

/* For text made at run time. `strings` and `lengths` are as for clCreateProgramWithSource. */
cl_int clembed_build(const clembed_catalog* catalog, const char* const* strings, const size_t* lengths,
                     size_t string_count, cl_context context, cl_device_id device,
                     const clembed_options* options, clembed_program** program, clembed_error** error);

cl_int clembed_build_for_devices(const clembed_catalog* catalog, const char* const* strings,
                                 const size_t* lengths, size_t string_count, cl_context context,
                                 const cl_device_id* devices, size_t device_count,
                                 const clembed_options* options, clembed_program** program,
                                 clembed_error** error);

/* `programs` is an array of clembed_catalog_size() elements. The element of a library is set to null. */
cl_int clembed_load_all(const clembed_catalog* catalog, cl_context context, cl_device_id device,
                        const clembed_options* options, clembed_program** programs, clembed_error** error);

cl_int clembed_link(const char* source, const clembed_bundle* const* libraries, size_t library_count,
                    cl_context context, cl_device_id device, const clembed_options* options,
                    clembed_program** program, clembed_error** error);

cl_program clembed_program_get(const clembed_program* program);
/* Hands the reference to the caller, who must call clReleaseProgram, and must still free `program`. */
cl_program clembed_program_release(clembed_program* program);
clembed_origin clembed_program_origin(const clembed_program* program);
const char* clembed_program_build_log(const clembed_program* program);
const char* clembed_program_explain(const clembed_program* program);
void clembed_program_free(clembed_program* program);

cl_int clembed_error_code(const clembed_error* error);
const char* clembed_error_message(const clembed_error* error);
const char* clembed_error_build_log(const clembed_error* error);
void clembed_error_free(clembed_error* error);

/* For hosts that open OpenCL themselves (NO_LINK_OPENCL). Call it after opening the library, and while no
 * other thread is inside clembed. The resolver is asked for every entry point at once and is not kept.
 * If one is missing, the result is CL_INVALID_OPERATION, and loads fail with its name.
 * A null resolver makes clembed forget the entry points; free all programs before that. */

typedef void* (*clembed_resolver)(const char* name, void* user_data);

cl_int clembed_set_resolver(clembed_resolver resolver, void* user_data);

#ifdef __cplusplus
}
#endif
