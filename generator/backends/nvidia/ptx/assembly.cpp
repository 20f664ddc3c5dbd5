#include "backends/nvidia/ptx/assembly.hpp"

#include "backends/nvidia/ptx/ptx.hpp"
#include "core/vendors/nvidia.hpp"
#include "system/cores.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// Earlier versions have no memory model, so the same text would promise less.
constexpr std::uint32_t oldest_ptx_version = 60;

std::string empty_module(std::string_view target) {
    return cat({".version 6.0\n.target ", target, "\n.address_size 64\n.entry k() { ret; }\n"});
}

// No earlier version has this target, by the PTX manual. Starting there saves a run of the assembler for
// each.
std::uint32_t first_version_with(std::string_view target) {
    const std::uint32_t capability = leading_number(target.substr(target.find('_') + 1));
    return capability >= 100 ? 86 : capability >= 89 ? 78 : capability >= 80 ? 70 : oldest_ptx_version;
}

std::uint32_t newest_ptx_version(std::uint32_t release) {
    std::uint32_t version = oldest_ptx_version;
    while (cuda_release_for_ptx(ptx_version_text(version + 1)) <= release)
        ++version;
    return version;
}

} // namespace

std::optional<std::uint32_t> lowest_ptx_version(const std::string& ptx, std::uint32_t capability,
                                                std::uint32_t release, const RunAssembler& run) {
    for (std::uint32_t version = first_version_with(ptx_directive(ptx, ".target"));
         version <= newest_ptx_version(release); ++version)
        if (run(with_ptx_version(ptx, version), capability, Effort::check).accepted())
            return version;
    return std::nullopt;
}

Assembly assemble_ptx(const AssemblyOrder& order, std::uint32_t release, const RunAssembler& run) {
    const auto retargeted = [&](std::string_view ptx, std::uint32_t capability) {
        return with_ptx_version(with_ptx_target(ptx, capability), newest_ptx_version(release));
    };

    // Each cubin is made under its own GPU's target, as the driver would make it from source.
    Assembly assembly;
    assembly.gpus.resize(order.gpus.size());
    on_idle_cores(order.gpus.size(), [&](std::size_t i) {
        const auto [capability, effort] = order.gpus[i];
        AssemblerRun& made = assembly.gpus[i] = run(retargeted(order.ptx, capability), capability, effort);
        if (!made.accepted() &&
            !run(retargeted(empty_module("sm_50"), capability), capability, Effort::check).accepted())
            made.verdict = Verdict::unknown_gpu;
    });
    std::uint32_t highest = 0;
    for (std::size_t i = 0; i < order.gpus.size(); ++i)
        if (assembly.gpus[i].accepted())
            highest = std::max(highest, order.gpus[i].capability);

    for (const std::uint32_t target : order.ptx_targets) {
        // The highest GPU has accepted its own target already.
        if (target > highest ||
            (target < highest && !run(retargeted(order.ptx, target), highest, Effort::check).accepted()))
            continue;
        assembly.ptx_target = target;
        assembly.ptx_version = lowest_ptx_version(with_ptx_target(order.ptx, target), highest, release, run)
                                   .value_or(newest_ptx_version(release));
        break;
    }
    return assembly;
}

} // namespace clembed::generator
