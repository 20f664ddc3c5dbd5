#include "worker/launcher.hpp"

#include "system/outputs.hpp"
#include "worker/compiler_environment.hpp"

namespace clembed::generator {

// Each launcher has its own empty driver cache. Parallel builds race in a shared one, and a filled one could
// hide that a blob does not load.
WorkerLauncher::WorkerLauncher(std::chrono::seconds time_limit) : time_limit_(time_limit) {
    const fs::path cache = scratch_.path() / "cache";
    fs::create_directory(cache);
    environment_ = compiler_environment(cache);
    // To sort the platforms, ocl-icd would start every driver.
    environment_["OCL_ICD_PLATFORM_SORT"] = "none";
    // Under `clembed run`, a worker's builds must be neither served nor recorded.
    environment_["CLEMBED_INTERCEPT"] = "0";
}

WorkReport WorkerLauncher::ask(const WorkOrder& order, const Environment& extra) const {
    const fs::path order_file = scratch_.path() / "order";
    const fs::path report_file = scratch_.path() / "report";
    write_file(order_file, encode_order(order));
    fs::remove(report_file);

    Command command{own_executable(), {"worker", order_file.u8string(), report_file.u8string()}, extra};
    command.environment.insert(environment_.begin(), environment_.end());
    if (order.device.sole_icd) {
        const fs::path vendors = scratch_.path() / "vendors";
        write_output(vendors / "sole.icd", *order.device.sole_icd);
        command.environment["OCL_ICD_VENDORS"] = vendors.u8string();
    }
    command.time_limit = time_limit_;
    const Outcome outcome = run(command);
    if (!outcome.succeeded() || !fs::exists(report_file))
        throw WorkerLost(CL_BUILD_PROGRAM_FAILURE, "the driver " + describe_end(outcome, time_limit_),
                         outcome.output);

    WorkReport report = decode_report(read_file(report_file));
    if (report.status == CL_DEVICE_NOT_FOUND)
        throw Unsupported(report.failure);
    if (report.status != CL_SUCCESS)
        throw Error(report.status, report.failure, report.log.empty() ? outcome.output : report.log);
    return report;
}

} // namespace clembed::generator
