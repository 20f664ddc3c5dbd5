// Records the work-group sizes of launches, for drivers that compile a kernel again for each size. Launches
// pass through here only while something is being recorded.
#include "intercept/door.hpp"

#include "core/format/recorded_builds.hpp"

namespace clembed::detail {
namespace {

std::string size_text(cl_uint dimensions, const size_t* sizes) {
    Strings numbers(3, "1");
    for (cl_uint i = 0; i < dimensions && i < numbers.size(); ++i)
        numbers[i] = decimal(sizes[i]);
    return join(numbers, "x");
}

} // namespace

void Door::record(Lookup& lookup, cl_program program) {
    if (const std::optional<Digest> key = lookup.record()) {
        handles_.note_recorded(program, *key);
        if (hooks_.watch_launches != nullptr)
            hooks_.watch_launches();
    }
}

// Each launch costs the recording's file only once in a process.
bool Door::is_new_launch(Digest program, const Launch& launch) {
    const auto lock = lock_shared_data();
    Strings& sizes = launches_[{program, launch.kernel}];
    const std::string size = cat({launch.is_global ? record_global_size : record_local_size, launch.size});
    if (sizes.size() >= most_launches_of_a_kernel || contains(sizes, size))
        return false;
    sizes.push_back(size);
    return true;
}

void Door::record_launch(cl_kernel kernel, cl_uint dimensions, const size_t* global, const size_t* local) {
    const std::optional<SourceKernel> entry = handles_.find(kernel);
    const std::optional<SourceProgram> source = entry ? handles_.find(entry->program) : std::nullopt;
    if (!source || !source->recorded_as || global == nullptr)
        return;
    Launch launch{{}, size_text(dimensions, local != nullptr ? local : global), local == nullptr};
    query_string(launch.kernel, next_.clGetKernelInfo, kernel, cl_kernel_info{CL_KERNEL_FUNCTION_NAME});
    if (is_new_launch(*source->recorded_as, launch))
        add_to_recordings(active_recordings(), [&](const RecordingIndex& present) {
            return lacking_launch(present, *source->recorded_as, launch);
        });
}

cl_int Door::launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                    const size_t* global, const size_t* local, cl_uint wait_count, const cl_event* waits,
                    cl_event* event) {
    const cl_int status = next_.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                                       wait_count, waits, event);
    if (status == CL_SUCCESS)
        reporter_.guarded([&] { record_launch(kernel, dimensions, global, local); });
    return status;
}

} // namespace clembed::detail
