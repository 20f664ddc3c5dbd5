// Platforms, devices, contexts, queues, programs and kernels are wrapped, so that the loader sends their
// calls here. Buffers, samplers and events are the real driver's own.
#pragma once

#include <CL/cl_icd.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

namespace fault_icd {

/// Never freed, so a test sees a double release as a count and not as a crash.
struct Object {
    const cl_icd_dispatch* dispatch; ///< First, as the loader requires.
    void* real;
    bool second_twin = false;
    bool from_binary = false;
    std::vector<cl_device_id> devices{}; ///< Of a context, a program or a queue.
    std::vector<cl_device_id> built{};   ///< Those that a program, or a kernel's program, is built for.
    std::string source{};                ///< Of a program.
};

const cl_icd_dispatch& real();
cl_platform_id platform();
Object* new_object(void* real_handle);

template <typename T>
constexpr bool is_counted = std::is_same_v<T, cl_context> || std::is_same_v<T, cl_command_queue> ||
                            std::is_same_v<T, cl_program> || std::is_same_v<T, cl_kernel>;

template <typename T>
constexpr bool is_wrapped =
    is_counted<T> || std::is_same_v<T, cl_platform_id> || std::is_same_v<T, cl_device_id>;

inline Object& object(void* handle) {
    return *static_cast<Object*>(handle);
}

template <typename T>
T unwrap(T value) {
    if constexpr (is_wrapped<T>)
        return value != nullptr ? static_cast<T>(object(value).real) : nullptr;
    else
        return value;
}

/// Without repeats, since twins are one real device.
template <typename T>
std::vector<T> unwrap(cl_uint count, const T* handles) {
    std::vector<T> all;
    for (cl_uint i = 0; i < count; ++i)
        if (std::find(all.begin(), all.end(), unwrap(handles[i])) == all.end())
            all.push_back(unwrap(handles[i]));
    return all;
}

template <typename T>
cl_uint count_of(const std::vector<T>& items) {
    return static_cast<cl_uint>(items.size());
}

void add_references(int count);

template <typename T>
T wrap(T handle, const std::vector<cl_device_id>& devices = {}) {
    if (handle == nullptr)
        return nullptr;
    add_references(is_counted<T> ? 1 : 0);
    Object* wrapper = new_object(handle);
    wrapper->devices = devices;
    return reinterpret_cast<T>(wrapper);
}

/// The last three arguments of a clGet...Info call.
struct Answer {
    std::size_t capacity;
    void* out;
    std::size_t* size_out;

    cl_int bytes(const void* data, std::size_t size) const {
        if (out != nullptr && capacity < size)
            return CL_INVALID_VALUE;
        if (out != nullptr)
            std::memcpy(out, data, size);
        if (size_out != nullptr)
            *size_out = size;
        return CL_SUCCESS;
    }
    template <typename T>
    cl_int list(const std::vector<T>& items) const {
        return bytes(items.data(), items.size() * sizeof(T)); // NOLINT(bugprone-sizeof-expression)
    }
    template <typename T>
    cl_int value(T item) const {
        return list<T>({item});
    }
    cl_int string(const std::string& text) const { return bytes(text.c_str(), text.size() + 1); }
};

template <typename Query>
std::string string_from(Query query) {
    std::size_t size = 0;
    query(std::size_t{0}, nullptr, &size);
    std::vector<char> text(size + 1);
    query(size, text.data(), nullptr);
    return text.data();
}

/// The result of a function that creates an object, when it fails.
inline std::nullptr_t refuse(cl_int status, cl_int* status_out) {
    if (status_out != nullptr)
        *status_out = status;
    return nullptr;
}

} // namespace fault_icd
