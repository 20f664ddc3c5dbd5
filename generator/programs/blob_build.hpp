// What the build of a program and that of recorded texts share: blobs from packs and from the selected
// devices, and what it means if one is missing.
#pragma once

#include "programs/batch.hpp"
#include "programs/diagnosis.hpp"
#include "programs/recording.hpp"
#include "stores/pack_file.hpp"

namespace clembed::generator {

struct BlobPolicy {
    Strings devices;         ///< The selectors of DEVICES.
    Strings default_devices; ///< CLEMBED_DEVICES, used if `devices` is empty.
    fs::path device_list;    ///< From `clembed probe`. Without it, the drivers are asked.
    std::vector<fs::path> prebuilt;
    bool required = false;
    bool optional = false;
    bool typed = false;         ///< Only for the programs of SOURCES.
    bool allow_no_blob = false; ///< Even under NO_SOURCE.
    fs::path keep;              ///< The step's own folder for KeptResults; empty for none.
    fs::path warned;            ///< The folder of GivenWarnings; empty for none.
    Codec codec = best_codec;
    BackendContext context;
};

/// A program that is to get blobs.
struct Wanted {
    const ProgramInfo& program;
    const Entries& sources;
    std::string subject; ///< For messages.
    /// The run-time settings that need blobs. If there are none, the program's own settings do.
    std::vector<RecordedUse> uses;
    /// Rewrites the file names and lines in a compiler's log to those of the user's files.
    std::function<std::string(std::string_view)> locate;
    bool is_recorded_text = false;             ///< It is not one of SOURCES.
    std::optional<std::string> how_recorded{}; ///< As in TextProgram.
};

/// Gives a container of blobs for each program. It prints notes, warnings and the compilers' logs. If the
/// build must fail, it prints the errors and gives nothing, or throws Error.
std::optional<Strings> build_blobs(const std::vector<Wanted>& programs, const BlobPolicy& policy,
                                   std::uint32_t jobs);

} // namespace clembed::generator
