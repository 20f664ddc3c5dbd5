#include "programs/batch.hpp"

#include <algorithm>
#include <mutex>

namespace clembed::generator {

const CompileResult& Batch::add(const ProgramInputs& inputs, const Backend& backend,
                                const Settings& recorded) {
    const Unit& unit = inputs.program.units.front();
    const auto is_same = [&](std::size_t earlier) {
        const auto is_same_on = [&](const Identity& device) {
            return give_same_program(inputs.sources, unit, device, items_[earlier].recorded, recorded);
        };
        const SelectedGpus gpus = backend.gpus();
        return is_same_on(backend.device()) &&
               std::all_of(gpus.begin(), gpus.end(),
                           [&](const SelectedGpu& gpu) { return is_same_on(gpu.device); });
    };
    const std::size_t place = siblings_[{&inputs, &backend}].find_or_add(
        inputs.sources, unit, backend.device(), recorded, items_.size(), is_same);
    if (place == items_.size())
        items_.push_back({&inputs, &backend, recorded});
    return items_[place].result;
}

void Batch::run(std::uint32_t jobs, KeptResults& kept, const Progress& progress) {
    std::mutex reporting;
    std::size_t done = 0;
    const auto compile = [&](std::size_t index) {
        Item& item = items_[index];
        item.result = kept.reuse_or_make(*item.inputs, *item.backend, item.recorded);
        const std::lock_guard lock(reporting);
        if (progress)
            progress(++done, items_.size());
    };
    // Drivers may use several cores themselves, so only the offline compilers share out the idle ones.
    const auto is_offline = [](const Item& item) { return item.backend->offline_selector().has_value(); };
    const BusyCore busy;
    if (jobs <= 1 && std::all_of(items_.begin(), items_.end(), is_offline))
        on_idle_cores(items_.size(), compile);
    else
        on_threads(jobs, items_.size(), compile);
}

std::string with_settings(std::string_view subject, const Settings& settings) {
    const Strings arguments = to_arguments(settings);
    return cat({subject, arguments.empty() ? "" : " with ", join(arguments, " ")});
}

} // namespace clembed::generator
