// Assembles one PTX text for several GPUs. RunAssembler hides whether ptxas or the driver does the work.
#pragma once

#include "system/base.hpp"

#include <array>
#include <functional>
#include <optional>

namespace clembed::generator {

/// The desktop and data-centre GPUs, by compute capability.
inline constexpr std::array<std::uint32_t, 14> desktop_capabilities{50, 52, 60, 61,  70,  75,  80,
                                                                    86, 89, 90, 100, 103, 120, 121};

/// A single run only accepts or refuses. assemble_ptx() tells a refusal from a GPU that the assembler does
/// not know.
enum class Verdict { accepted, unknown_gpu, refused };

/// The result of assembling one text for one GPU.
struct AssemblerRun {
    Verdict verdict = Verdict::refused;
    std::string messages{};             ///< The assembler's errors.
    std::optional<std::string> cubin{}; ///< An assembler may accept the text, and still make none.

    bool accepted() const { return verdict == Verdict::accepted; }
};

enum class Effort { check, make_cubin };

using RunAssembler = std::function<AssemblerRun(const std::string& ptx, std::uint32_t capability, Effort)>;

struct AssemblyOrder {
    struct Gpu {
        std::uint32_t capability;
        Effort effort;
    };

    std::string ptx;
    std::vector<Gpu> gpus;
    std::vector<std::uint32_t> ptx_targets; ///< Candidates for the embedded PTX's .target, lowest first.
};

struct Assembly {
    std::vector<AssemblerRun> gpus; ///< One for each of the order's.
    /// The lowest .target and .version with which the text assembles. Both are 0 if no candidate works.
    std::uint32_t ptx_target = 0;
    std::uint32_t ptx_version = 0;
};

/// `release` is the assembler's release of CUDA, as 1209.
Assembly assemble_ptx(const AssemblyOrder& order, std::uint32_t release, const RunAssembler& run);

/// The lowest version under which the text, with its present target, assembles for this GPU.
std::optional<std::uint32_t> lowest_ptx_version(const std::string& ptx, std::uint32_t capability,
                                                std::uint32_t release, const RunAssembler& run);

} // namespace clembed::generator
