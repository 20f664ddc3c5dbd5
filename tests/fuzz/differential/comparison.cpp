#include "comparison.hpp"

#include "support/process.hpp"

namespace differential {
namespace {

using clembed::Origin;

// Warnings, lines of quoted source and a blob's rejection can hold a construct's name without refusing it.
std::string reasons_in(const std::string& message) {
    Strings lines;
    std::istringstream stream(message);
    for (std::string line; std::getline(stream, line);) {
        const auto holds = [&](const char* text) { return line.find(text) != std::string::npos; };
        if (holds("^") && line.find_first_not_of(" |~^") == std::string::npos && !lines.empty())
            lines.pop_back();
        else if (!holds("warning:") && !holds("driver binary for"))
            lines.push_back(line);
    }
    return joined(lines, "\n");
}

std::optional<std::string> refused_kind(const Case& source, const Load& load, const std::string& message) {
    const std::string reasons = reasons_in(message);
    for (const auto* refusals : {&load.refusals, &source.refusals})
        for (const Refusal& refusal : *refusals)
            if (reasons.find(refusal.words) != std::string::npos)
                return refusal.kind;
    return std::nullopt;
}

void judge(const Case& source, const Load& load, const Outcome& right, const Outcome& actual,
           std::optional<Origin> origin, const std::string& way, Findings& findings) {
    const auto differs = [&](const std::string& how, const std::string& message) {
        findings.differences.push_back(way + " " + how + "\n  raw options: " + raw_options(source, load) +
                                       "\n" + message.substr(0, 1500));
    };
    if (!right.values) {
        if (actual.values)
            differs("gives a value, and the raw API none", right.message);
    } else if (!actual.values) {
        if (const auto kind = refused_kind(source, load, actual.message))
            findings.refused_kind = kind;
        else
            differs("fails, and names no construct that may be refused", actual.message);
    } else if (actual.values != right.values) {
        const auto [got, wanted] =
            std::mismatch(actual.values->begin(), actual.values->end(), right.values->begin());
        const auto index = static_cast<std::size_t>(got - actual.values->begin());
        differs("gives " + std::to_string(*got) + ", not " + std::to_string(*wanted) + ", in probe" +
                    std::to_string(index) + " (" + source.probes[index] + ")",
                actual.message);
    } else if (origin && actual.origin != origin) {
        differs(std::string("does not have the origin ") + to_string(*origin), actual.message);
    } else {
        findings.equal_values += right.values->size();
    }
}

} // namespace

Comparison::Comparison(const fs::path& folder) : device_list_(folder / "devices") {
    write_device_list(device_list_);
}

Driver Comparison::driver() const {
    const std::pair<const char*, Driver> platforms[] = {{"Oclgrind", oclgrind},
                                                        {"Intel", intel},
                                                        {"Portable", pocl},
                                                        {"rusticl", rusticl},
                                                        {"Clover", clover}};
    for (const auto& [name, known] : platforms)
        if (testing::runs_on(name))
            return known;
    throw std::runtime_error("the test does not know which options this driver takes");
}

Outcome Comparison::raw(const Case& source, const Load& load) const {
    const char* text = source.files.at(Case::main_file).c_str();
    const auto program = testing::create(clCreateProgramWithSource, clReleaseProgram, device_.context.get(),
                                         1U, &text, nullptr);
    const cl_int status = clBuildProgram(program.get(), 1, &device_.device, raw_options(source, load).c_str(),
                                         nullptr, nullptr);
    if (status == CL_SUCCESS)
        return {device_.run(program.get(), "probe", {}, source.probes.size()), ""};
    std::vector<char> log(1 << 16);
    clGetProgramBuildInfo(program.get(), device_.device, CL_PROGRAM_BUILD_LOG, log.size() - 1, log.data(),
                          nullptr);
    return {std::nullopt, "clBuildProgram returned " + std::to_string(status) + "\n" + log.data()};
}

Outcome Comparison::loaded(const Case& source, const Load& load, const Build& build) const {
    const auto& [blobs, sources] = build.containers.value();
    const clembed::detail::EmbeddedBytes source_bytes{sources.data(), sources.size()};
    const clembed::Bundle bundle("program", "program", false, {blobs.data(), blobs.size()}, &source_bytes, {},
                                 "");
    try {
        const clembed::Program program =
            device_.load(bundle, {load.settings.definitions, joined(load.settings.options, " ")});
        return {device_.run(program.get(), "probe", {}, source.probes.size()), program.explain(),
                program.origin()};
    } catch (const clembed::Error& error) {
        return {std::nullopt, error.what()};
    }
}

void Comparison::compare_loads(const Case& source, const Project& project, const Build& build,
                               Findings& findings) const {
    for (const Load& load : source.loads) {
        const Outcome right = raw(source, load);
        findings.raw_values.push_back(right.values);
        const bool own_settings = &load == source.loads.data();
        if (own_settings && right.values.has_value() == source.broken)
            findings.differences.push_back(
                "the case is faulty: the raw API does not do what it is meant to\n" +
                raw_options(source, load) + "\n" + right.message);
        if (!build.containers) {
            if (own_settings)
                judge(source, load, right, {std::nullopt, build.log}, std::nullopt, "the build", findings);
            continue;
        }
        const Project::Away away(project);
        const Outcome first = loaded(source, load, build);
        judge(source, load, right, first, load.takes_blob ? std::optional(Origin::embedded) : std::nullopt,
              "the load", findings);
        // A load that took no blob has been through the fallback already.
        if (first.origin && first.origin != Origin::source) {
            const testing::Variable force("CLEMBED_FORCE", "source");
            judge(source, load, right, loaded(source, load, build), Origin::source, "the fallback", findings);
        }
    }
}

Findings Comparison::run(const Case& source, const fs::path& folder) const {
    const Project project(source, folder);
    const Build build = project.build(device_list_);
    Findings findings;
    compare_loads(source, project, build, findings);
    if (build.containers && !source.moved_links.empty() && findings.differences.empty()) {
        Case moved = source;
        moved.loads.resize(1);
        const bool rebuilds = project.move_links();
        compare_loads(moved, project, rebuilds ? project.build(device_list_) : build, findings);
        for (std::string& difference : findings.differences)
            difference.insert(0, rebuilds ? "after a link has moved, "
                                          : "a moved link is not in the depfile, so ");
    }
    return findings;
}

} // namespace differential
