#include "programs/blob_build.hpp"

#include "backends/common/diagnostics.hpp"
#include "backends/providers.hpp"
#include "core/format/recording.hpp"
#include "programs/replacement.hpp"
#include "programs/selection.hpp"
#include "programs/text_entries.hpp"
#include "system/messages.hpp"
#include "worker/device_list.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// One program on its way through the build.
struct ProgramState {
    const Wanted& wanted;
    ProgramInputs inputs;
    std::vector<RecordedUse> uses{};
    std::vector<PackResult> packs{};
    std::vector<const Backend*> backends{};
    /// For each backend: the result without run-time settings, and then that of each use.
    std::vector<std::vector<const CompileResult*>> results{};
    std::optional<Replacement> replacement{};
};

bool serves(const BlobInfo& blob, const ProgramState& state, const Settings& run_time) {
    const Unit& unit = state.wanted.program.units.front();
    return give_same_program(state.wanted.sources, unit, blob.device, blob.recorded, run_time);
}

std::vector<BlobInfo> sound_blobs(const ProgramState& state) {
    std::vector<BlobInfo> blobs;
    for (const PackResult& pack : state.packs)
        blobs.insert(blobs.end(), pack.adopted.begin(), pack.adopted.end());
    for (const auto& of_one_backend : state.results)
        for (const CompileResult* result : of_one_backend)
            for (const Blob& blob : result->blobs)
                blobs.push_back(blob.info);
    return blobs;
}

void settle_outdated(ProgramState& state) {
    for (PackResult& pack : state.packs)
        for (OutdatedBlob& outdated : pack.outdated)
            if (const std::optional<BlobInfo> successor = state.replacement->settle(outdated))
                pack.adopted.push_back(*successor);
}

// Turns a compile error into a missing blob. A text or a setting that was recorded on one device need not
// compile on another.
void excuse_failure(CompileResult& result, const Wanted& wanted, std::string_view how_recorded) {
    if (result.kind != CompileResult::Kind::failed)
        return;
    result.kind = CompileResult::Kind::unsupported;
    result.reason += result.log.empty() ? "" : ": " + located_summary_of(wanted.locate(result.log));
    result.reason += cat({". It was recorded ", how_recorded});
}

class BlobBuild {
public:
    explicit BlobBuild(const BlobPolicy& policy)
        : policy_(policy), files_(policy.prebuilt.begin(), policy.prebuilt.end()),
          given_warnings_(policy.warned) {
        for (const detail::PackFile& file : files_)
            file.reading([&] { packs_.emplace_back(file.name(), file.entries()); });
        common_.required = policy.required;
        common_.optional = policy.optional;
        common_.selectors_written = !policy.devices.empty();
        common_.selectors =
            parse_selectors(common_.selectors_written ? policy.devices : policy.default_devices);

        if (needs_drivers(common_.selectors))
            devices_ = find_devices();
        for (const LocalDevice& device : devices_)
            common_.devices.push_back(device.identity);
        backends_ = make_backends(common_.selectors, devices_, policy.context);
    }

    std::optional<Strings> run(const std::vector<Wanted>& programs, std::uint32_t jobs) {
        std::deque<ProgramState> states;
        for (const Wanted& wanted : programs)
            prepare(states.emplace_back(ProgramState{wanted, {wanted.program, wanted.sources}}));
        KeptResults kept(policy_.keep, policy_.context);
        batch_.run(jobs, kept);

        // Only now is it known which outdated blobs the selected devices have not replaced.
        const SpareBackends spare = [this](const Strings& selectors) -> const Backends& {
            if (spare_backends_.count(selectors) == 0)
                spare_backends_.emplace(selectors,
                                        make_backends(parse_selectors(selectors), devices_, policy_.context));
            return spare_backends_.at(selectors);
        };
        Batch remakes;
        for (ProgramState& state : states)
            state.replacement.emplace(state.inputs, sound_blobs(state), state.packs, spare, remakes);
        remakes.run(jobs, kept);
        for (ProgramState& state : states)
            settle_outdated(state);
        kept.remove_unused();

        bool sound = true;
        Strings containers;
        for (const ProgramState& state : states) {
            for (const RecordedUse& use : state.uses)
                sound &= check(state, use);
            containers.push_back(container_of(state));
        }
        return sound ? std::optional(std::move(containers)) : std::nullopt;
    }

private:
    LocalDevices find_devices() {
        if (!policy_.device_list.empty())
            return read_device_list(policy_.device_list);
        const DeviceList list = list_devices(policy_.context.time_limit);
        return devices_for(common_.selectors, list);
    }

    void prepare(ProgramState& state) {
        const Wanted& wanted = state.wanted;
        for (std::size_t i = 0; i < files_.size(); ++i)
            state.packs.push_back(files_[i].reading(
                [&] { return packs_[i].adopt_blobs(state.inputs, policy_.context.other_system); }));
        state.uses = wanted.uses.empty() ? std::vector<RecordedUse>(1) : wanted.uses;
        for (const auto& backend : backends_) {
            if (!can_serve(*backend, wanted.program))
                continue;
            state.backends.push_back(backend.get());
            // It is always tried without run-time settings too. If it has recorded ones, that attempt may
            // fail.
            state.results.push_back({&batch_.add(state.inputs, *backend, {})});
            for (const RecordedUse& use : state.uses)
                state.results.back().push_back(&batch_.add(state.inputs, *backend, use.settings));
        }
    }

    BuildFacts facts_of(const ProgramState& state, const RecordedUse& use) const {
        const Wanted& wanted = state.wanted;
        BuildFacts facts = common_;
        facts.subject = with_settings(wanted.subject, use.settings);
        facts.library = wanted.program.library;
        for (const Unit& unit : wanted.program.units)
            facts.needs_a_blob |= !unit.ships_source && !policy_.allow_no_blob;

        facts.packs = state.packs;
        for (PackResult& pack : facts.packs) {
            const auto is_for_others = [&](const BlobInfo& blob) {
                return !wanted.uses.empty() && !serves(blob, state, use.settings);
            };
            pack.adopted.erase(std::remove_if(pack.adopted.begin(), pack.adopted.end(), is_for_others),
                               pack.adopted.end());
            pack.outdated.erase(
                std::remove_if(pack.outdated.begin(), pack.outdated.end(),
                               [&](const OutdatedBlob& each) { return is_for_others(each.blob); }),
                pack.outdated.end());
        }

        const auto place = static_cast<std::size_t>(&use - state.uses.data()) + 1;
        for (std::size_t i = 0; i < state.backends.size(); ++i) {
            CompileResult& result = facts.results.emplace_back(*state.results[i][place]);
            if (wanted.how_recorded)
                excuse_failure(result, wanted, *wanted.how_recorded);
            if (use.devices.empty() || use.devices.count(recorded_device(state.backends[i]->device())) != 0)
                continue;
            // If a file of SOURCES also fails without the recorded settings, the error is in the file.
            if (!wanted.is_recorded_text && state.results[i].front()->kind != CompileResult::Kind::compiled)
                continue;
            excuse_failure(result, wanted, "on " + *use.devices.begin());
            for (CompileResult& gap : result.gaps)
                excuse_failure(gap, wanted, "on " + *use.devices.begin());
        }
        return facts;
    }

    // Returns whether the build may go on.
    bool check(const ProgramState& state, const RecordedUse& use) {
        const BuildFacts facts = facts_of(state, use);
        Diagnosis diagnosis = diagnose(facts);
        const bool fails = !diagnosis.errors.empty();
        for (const CompileResult& result : with_gaps_listed(facts.results))
            if (fails || !policy_.optional || result.kind == CompileResult::Kind::compiled)
                if (const std::string log = state.wanted.locate(log_to_show(result, fails));
                    printed_logs_.insert(log).second)
                    say(log);
        // If the build fails, as under NO_SOURCE, the missing tool may be the cause.
        for (const CompileResult& result : diagnosis.missing_tools)
            if (const auto warning = fails ? describe_problem(facts.subject, result)
                                           : given_warnings_.once(facts.subject, result))
                diagnosis.warnings.push_back(*warning);
        return report(diagnosis);
    }

    static StoredGaps gaps_of(const ProgramState& state) {
        StoredGaps gaps;
        for (const PackResult& pack : state.packs)
            gaps.insert(pack.gaps.begin(), pack.gaps.end());
        for (const auto& of_one_backend : state.results)
            for (auto of_use = of_one_backend.begin() + 1; of_use != of_one_backend.end(); ++of_use)
                add_gaps(**of_use, gaps);
        return gaps;
    }

    std::string container_of(const ProgramState& state) const {
        ContainerBuilder container(policy_.codec);
        container.add(state.wanted.program);
        std::set<const CompileResult*> stored;
        for (const auto& of_one_backend : state.results)
            for (const CompileResult* result : of_one_backend)
                if (stored.insert(result).second)
                    store_blobs(*result, container);
        store_blobs(state.replacement->remade(), container);
        for (const Entry& blob : state.inputs.prebuilt)
            container.copy(blob);
        store_gaps(state.wanted.program, gaps_of(state), container);
        store_outline(state.wanted.program, state.wanted.sources, container);
        return container.bytes();
    }

    const BlobPolicy& policy_;
    std::deque<detail::PackFile> files_;
    std::deque<PrebuiltPack> packs_; ///< One for each file.
    GivenWarnings given_warnings_;
    BuildFacts common_;
    LocalDevices devices_;
    Backends backends_;
    std::map<Strings, Backends> spare_backends_; ///< By their selectors.
    Batch batch_;
    std::set<std::string> printed_logs_;
};

} // namespace

std::optional<Strings> build_blobs(const std::vector<Wanted>& programs, const BlobPolicy& policy,
                                   std::uint32_t jobs) {
    return BlobBuild(policy).run(programs, jobs);
}

} // namespace clembed::generator
