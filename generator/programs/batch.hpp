// Runs many compilations on several threads, and each distinct one only once.
#pragma once

#include "programs/kept_results.hpp"
#include "programs/same_program.hpp"
#include "system/cores.hpp"

#include <deque>
#include <functional>

namespace clembed::generator {

class Batch {
public:
    /// The result is filled in by run(). Run-time settings that are sure to give the same program on the
    /// backend as earlier ones did share their result. The first two arguments must outlive the batch.
    const CompileResult& add(const ProgramInputs& inputs, const Backend& backend, const Settings& recorded);

    using Progress = std::function<void(std::size_t done, std::size_t total)>;

    /// `kept` has results of earlier runs and gets the new ones.
    void run(std::uint32_t jobs, KeptResults& kept, const Progress& progress = {});

private:
    struct Item {
        const ProgramInputs* inputs;
        const Backend* backend;
        Settings recorded;
        CompileResult result{};
    };

    std::deque<Item> items_;
    std::map<std::pair<const ProgramInputs*, const Backend*>, SettingsIndex> siblings_;
};

/// "<subject> with -DN=4", or the subject alone.
std::string with_settings(std::string_view subject, const Settings& settings);

} // namespace clembed::generator
