#include "worker/launcher.hpp"

#include "core/vendors/vendors.hpp"

namespace clembed::generator {
namespace {

// Parallel builds race in a shared cache, and a warm one would hide a blob that does not load.
constexpr std::string_view cache_variables =
    "XDG_CACHE_HOME POCL_CACHE_DIR CUDA_CACHE_PATH MESA_SHADER_CACHE_DIR "
    "NEO_CACHE_DIR AMD_COMGR_CACHE_DIR";

// These change what is extracted or how it is loaded, though not what a program computes.
constexpr std::string_view disturbing_variables =
    "POCL_BINARY_SPECIALIZE_WG POCL_KERNEL_CACHE POCL_WORK_GROUP_SPECIALIZATION CUDA_FORCE_PTX_JIT";

} // namespace

WorkerLauncher::WorkerLauncher(std::chrono::seconds time_limit) : time_limit_(time_limit) {
    const fs::path cache = scratch_.path() / "cache";
    fs::create_directory(cache);
    for (const std::string& name : split(cache_variables, ' '))
        environment_[name] = cache.u8string();
    for (const Strings& names : {all_injecting_variables(), split(disturbing_variables, ' ')})
        for (const std::string& name : names)
            environment_[name] = std::nullopt;
    // To sort the platforms, ocl-icd would start every driver.
    environment_["OCL_ICD_PLATFORM_SORT"] = "none";
}

WorkReport WorkerLauncher::ask(const WorkOrder& order, const Environment& extra) const {
    const fs::path order_file = scratch_.path() / "order";
    const fs::path report_file = scratch_.path() / "report";
    write_file(order_file, encode_order(order));
    fs::remove(report_file);

    Command command{own_executable(), {"worker", order_file.u8string(), report_file.u8string()}, extra};
    command.environment.insert(environment_.begin(), environment_.end());
    command.time_limit = time_limit_;
    const Outcome outcome = run(command);
    if (!outcome.succeeded() || !fs::exists(report_file))
        throw Error(CL_BUILD_PROGRAM_FAILURE, "the driver " + describe_end(outcome, time_limit_),
                    outcome.output);

    WorkReport report = decode_report(read_file(report_file));
    if (report.status == CL_DEVICE_NOT_FOUND)
        throw Unsupported(report.failure);
    if (report.status != CL_SUCCESS)
        throw Error(report.status, report.failure, report.log.empty() ? outcome.output : report.log);
    return report;
}

WorkReport list_devices(std::chrono::seconds time_limit) {
    try {
        return WorkerLauncher(time_limit).ask({});
    } catch (const Error& error) {
        throw Error(error.code(), cat({"the devices cannot be listed: ", error.what()}), error.build_log());
    }
}

} // namespace clembed::generator
