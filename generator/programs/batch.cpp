#include "programs/batch.hpp"

#include "core/select/effective_settings.hpp"
#include "sources/unit_entries.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>

namespace clembed::generator {

const CompileResult& Batch::add(const ProgramInputs& inputs, const Backend& backend,
                                const Settings& recorded) {
    std::vector<const Item*>& siblings = siblings_[{&inputs, &backend}];
    const SelectedGpus gpus = backend.gpus();
    for (const Item* item : siblings) {
        const auto is_same_on = [&](const Identity& device) {
            return give_same_program(inputs.sources, inputs.program.units.front(), device, item->recorded,
                                     recorded);
        };
        if (is_same_on(backend.device()) &&
            std::all_of(gpus.begin(), gpus.end(),
                        [&](const SelectedGpu& gpu) { return is_same_on(gpu.device); }))
            return item->result;
    }
    return siblings.emplace_back(&items_.emplace_back(Item{&inputs, &backend, recorded}))->result;
}

void Batch::run(std::uint32_t jobs, ResultFolder* kept, const Progress& progress) {
    std::atomic<std::size_t> next = 0;
    std::mutex reporting;
    std::size_t done = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < items_.size(); i = next++) {
            Item& item = items_[i];
            item.result = kept != nullptr ? kept->reuse_or_make(*item.inputs, *item.backend, item.recorded)
                                          : make_blobs(*item.inputs, *item.backend, item.recorded);
            const std::lock_guard lock(reporting);
            if (progress)
                progress(++done, items_.size());
        }
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(jobs, items_.size()))
        helpers.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& helper : helpers)
        helper.get();
}

std::uint32_t default_jobs() {
    return std::min(8U, std::thread::hardware_concurrency());
}

bool give_same_program(const Entries& sources, const Unit& unit, const Identity& device, const Settings& a,
                       const Settings& b) {
    try {
        return !settings_mismatch(effective_settings(unit, device, a), effective_settings(unit, device, b),
                                  [&] { return words_of(sources, unit); });
    } catch (const Error&) {
        return false; // One of them gives no program at all, which its compile will report.
    }
}

std::string with_settings(std::string_view subject, const Settings& settings) {
    const Strings arguments = to_arguments(settings);
    return cat({subject, arguments.empty() ? "" : " with ", join(arguments, " ")});
}

} // namespace clembed::generator
