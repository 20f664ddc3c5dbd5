#pragma once

#include "objects.hpp"

#include <optional>
#include <tuple>

namespace fault_icd {

/// The variable CLEMBED_FAULT_<name>.
std::optional<std::string> control(const std::string& name);

/// Counts the call, and crashes or hangs if told to. Returns the status with which it must fail, or
/// CL_SUCCESS.
cl_int enter(const char* function);

void note_binary(const void* bytes, std::size_t size);
void note_source(const std::string& text);
void note_options(const char* options);

/// Calls `function` unless the call must fail. A function that returns a pointer takes its status last.
template <typename Function, typename... Arguments>
auto unless_failing(const char* name, Function function, Arguments... arguments) {
    using Result = decltype(function(arguments...));
    const cl_int status = enter(name);
    if (status == CL_SUCCESS)
        return function(arguments...);
    if constexpr (std::is_pointer_v<Result>)
        return Result{refuse(status, std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...)))};
    else
        return status;
}

/// What HANDS_OUT makes the binary of this source; nothing if that is not set.
std::optional<std::string> foreign_binary(const std::string& source);
/// Whether it is PTX whose version is too low for its target, or whose target is too low for its code.
bool is_refused_ptx(const std::string& binary);
/// The source in such a binary, or in one that was made from it. PTX without a source counts as empty.
std::optional<std::string> source_in(const std::string& binary);
/// Does what CACHES asks for, if it is set.
void cache_binary(const std::string& binary);
/// The options for the real driver: under HANDS_OUT, without NVIDIA's -cl-nv- and -nv- options.
std::string native_options(const char* options);

/// Each fills its part of the ICD's dispatch table.
void add_device_calls(cl_icd_dispatch& table);
void add_program_calls(cl_icd_dispatch& table);

/// Whether the device answers a yes-or-no query with no, because it was told to.
bool denies(cl_device_id device, cl_device_info query);

} // namespace fault_icd

#define FAULT_ICD_ROUTE(name, function)                                                                      \
    table.name = [](auto... arguments) { return unless_failing(#name, function, arguments...); }

#define FAULT_ICD_FORWARD(name)                                                                              \
    FAULT_ICD_ROUTE(name, [](auto... given) { return real().name(unwrap(given)...); })
