// The door that is an OpenCL layer, as cl_loader_layers specifies. The loader uses it when OPENCL_LAYERS
// names this library.
#include "intercept/door.hpp"
#include "intercept/loader.hpp"

#include <CL/cl_icd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <new>

#ifdef _WIN32
#define CLEMBED_LAYER_EXPORT extern "C" __declspec(dllexport)
#else
#define CLEMBED_LAYER_EXPORT extern "C" CLEMBED_VISIBLE
#endif

namespace clembed::detail {
namespace {

// From cl_layer.h, which headers before 2021 lack.
constexpr cl_uint layer_api_version = 0x4240;
constexpr cl_uint layer_name = 0x4241;

// Never destroyed, since applications release programs in their static destructors.
DoorStores* layer_stores;
Door* layer_door;
cl_icd_dispatch layer_dispatch;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CLEMBED_LAYER_FUNCTION(result, name, member, parameters, arguments)                                  \
    result CL_API_CALL member parameters {                                                                   \
        return layer_door->member arguments;                                                                 \
    }
CLEMBED_INTERCEPTED(CLEMBED_LAYER_FUNCTION)
CLEMBED_WATCHED(CLEMBED_LAYER_FUNCTION)

// With the headers set to OpenCL 1.2, the dispatch table's later members are `void*`, hence the casts.
void open_layer() {
    Next next{};
#define CLEMBED_TAKE_API(name) next.api.name = layer_dispatch.name;
    CLEMBED_ENTRY_POINTS(CLEMBED_TAKE_API)
#define CLEMBED_TAKE(result, name, ...)                                                                      \
    next.name = reinterpret_cast<decltype(next.name)>(layer_dispatch.name);
    CLEMBED_INTERCEPTED(CLEMBED_TAKE)
    CLEMBED_WATCHED(CLEMBED_TAKE)

    layer_stores = new DoorStores(Packs::from_environment);
    layer_door = new Door(next, *layer_stores, {[](const Catalog* catalog) { layer_stores->add(*catalog); }});

#define CLEMBED_REPLACE(result, name, member, ...)                                                           \
    layer_dispatch.name = reinterpret_cast<decltype(layer_dispatch.name)>(&member);
    CLEMBED_INTERCEPTED(CLEMBED_REPLACE)
    if (!active_recordings().empty()) {
        CLEMBED_WATCHED(CLEMBED_REPLACE)
    }
}
// NOLINTEND(bugprone-macro-parentheses)

} // namespace
} // namespace clembed::detail

CLEMBED_LAYER_EXPORT cl_int CL_API_CALL clGetLayerInfo(cl_uint name, size_t size, void* value,
                                                       size_t* size_out) {
    using namespace clembed::detail;
    const Reply reply{size, value, size_out};
    const cl_uint version = 100;
    switch (name) {
    case layer_api_version: return reply.give(&version, sizeof version);
    case layer_name: return reply.give("clembed", sizeof "clembed");
    default: return CL_INVALID_VALUE;
    }
}

CLEMBED_LAYER_EXPORT cl_int CL_API_CALL clInitLayer(cl_uint count, const cl_icd_dispatch* target,
                                                    cl_uint* count_out,
                                                    const cl_icd_dispatch** dispatch_out) {
    using namespace clembed::detail;
    const std::size_t size = std::min(count * sizeof(void*), sizeof layer_dispatch);
    if (target == nullptr || count_out == nullptr || dispatch_out == nullptr ||
        size <= offsetof(cl_icd_dispatch, clCloneKernel))
        return CL_INVALID_VALUE;
    // If OPENCL_LAYERS names this library twice, the second layer would share these globals and call itself.
    // The loader skips a layer that fails here.
    static std::atomic_flag opened = ATOMIC_FLAG_INIT;
    if (opened.test_and_set())
        return CL_INVALID_OPERATION;

    keep_loaded(reinterpret_cast<const void*>(target->clGetPlatformIDs));
    std::memcpy(&layer_dispatch, target, size);
    try {
        open_layer();
    } catch (const std::bad_alloc&) {
        return CL_OUT_OF_HOST_MEMORY;
    }
    *count_out = static_cast<cl_uint>(size / sizeof(void*));
    *dispatch_out = &layer_dispatch;
    return CL_SUCCESS;
}

// Khronos's loader calls this in place of clInitLayer from its release 2026.05.29 on. No property is defined
// yet.
CLEMBED_LAYER_EXPORT cl_int CL_API_CALL clInitLayerWithProperties(cl_uint count,
                                                                  const cl_icd_dispatch* target,
                                                                  cl_uint* count_out,
                                                                  const cl_icd_dispatch** dispatch_out,
                                                                  const cl_ulong* /*properties*/) {
    return clInitLayer(count, target, count_out, dispatch_out);
}
