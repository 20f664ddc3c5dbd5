#include "programs/compile_result.hpp"

#include <algorithm>
#include <utility>

namespace clembed::generator {

CompileResults with_gaps_listed(CompileResults results) {
    for (std::size_t i = 0; i < results.size(); ++i)
        for (CompileResult& gap : std::exchange(results[i].gaps, {}))
            results.push_back(std::move(gap));
    return results;
}

CompileResults joined_by_reason(CompileResults results) {
    CompileResults distinct;
    std::vector<Strings> devices;
    for (CompileResult& result : results) {
        const auto same = std::find_if(distinct.begin(), distinct.end(), [&](const CompileResult& earlier) {
            return result.kind != CompileResult::Kind::compiled && result.offline_selector &&
                   earlier.offline_selector && earlier.kind == result.kind &&
                   earlier.reason == result.reason && earlier.excused == result.excused;
        });
        if (same == distinct.end()) {
            devices.push_back({result.device});
            distinct.push_back(std::move(result));
        } else {
            Strings& names = devices[static_cast<std::size_t>(same - distinct.begin())];
            add_once(names, result.device);
            same->device = name_list(names);
        }
    }
    return distinct;
}

std::string name_list(const Strings& names) {
    Strings shortened;
    std::string_view vendor;
    for (const std::string_view name : names) {
        const bool repeats = !vendor.empty() && starts_with(name, vendor);
        shortened.emplace_back(repeats ? name.substr(vendor.size()) : name);
        vendor = starts_with(name, "\"") ? "" : name.substr(0, name.find(':') + 1);
    }
    return join(shortened, ", ");
}

std::string describe_problem(std::string_view subject, const CompileResult& result) {
    switch (result.kind) {
    case CompileResult::Kind::no_kernels:
        return cat(
            {subject, " has no kernels on ", result.device,
             ". A header does not belong in SOURCES, and functions for other programs go in a LIBRARY"});
    case CompileResult::Kind::unsupported:
        return cat({subject, " gets no blob for ", result.device, ": ", result.reason});
    default: return cat({subject, " does not compile for ", result.device, ": ", result.reason});
    }
}

std::string describe_cause(const CompileResult& result) {
    if (result.kind != CompileResult::Kind::unsupported)
        return result.kind == CompileResult::Kind::no_kernels ? "it has no kernels there"
                                                              : "it does not compile there";
    const std::string& detail = result.cause.detail;
    switch (result.cause.kind) {
    case Cause::Kind::missing_tool: return "the build machine lacked " + detail;
    case Cause::Kind::unknown_gpu: return cat({"the build machine's ", detail, " was too old for the GPU"});
    case Cause::Kind::missing_feature: return "the device lacks " + detail;
    case Cause::Kind::unknown_macro:
        return cat({"it depends on the macro ", detail, ", whose value no query tells"});
    case Cause::Kind::other_system: return "it was built on another operating system";
    case Cause::Kind::compiled_again: return "the driver would compile the blob again";
    case Cause::Kind::other: break;
    }
    return "the compiler could not make a blob of it";
}

} // namespace clembed::generator
