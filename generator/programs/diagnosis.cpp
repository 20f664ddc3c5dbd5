#include "programs/diagnosis.hpp"

#include "backends/common/diagnostics.hpp"
#include "core/select/matching.hpp"
#include "system/messages.hpp"

#include <algorithm>
#include <utility>

namespace clembed::generator {
namespace {

// The note for a program that OPTIONAL leaves out. It is one line, with the compiler's first error.
std::string describe_omission(std::string_view subject, const CompileResult& result) {
    const std::string whole = result.kind == CompileResult::Kind::unsupported ? result.reason
                              : result.kind == CompileResult::Kind::failed && !result.log.empty()
                                  ? cat({describe_cause(result), ": ", summary_of(result.log)})
                                  : describe_cause(result);
    std::string_view reason = whole;
    return cat(
        {subject, " is OPTIONAL, and gets no blob for ", result.device, ": ", take_until(reason, '\n')});
}

class Examination {
public:
    explicit Examination(const BuildFacts& facts) : facts_(facts) {
        for (const CompileResult& result : facts.results)
            has_blob_ |= !result.blobs.empty();
        for (const PackResult& pack : facts.packs)
            for (const BlobInfo& blob : pack.adopted)
                pack_blobs_.push_back(&blob);
        has_blob_ |= !pack_blobs_.empty();
    }

    Diagnosis run() {
        for (const CompileResult& result : facts_.results)
            check_result(result);
        for (const PackResult& pack : facts_.packs)
            check_pack(pack);
        for (const Selector& selector : facts_.selectors)
            if (facts_.selectors_written || !facts_.required)
                check_selector(selector);
        // Offline compilers build a library into each program that links it.
        const bool built_elsewhere =
            facts_.library && (std::any_of(facts_.selectors.begin(), facts_.selectors.end(),
                                           [](const Selector& selector) { return selector.is_offline(); }) ||
                               std::any_of(facts_.packs.begin(), facts_.packs.end(),
                                           [](const PackResult& pack) { return pack.offline; }));
        if (!has_blob_ && diagnosis_.errors.empty() && !built_elsewhere)
            check_no_blob();
        return std::move(diagnosis_);
    }

private:
    void shortfall(const std::string& problem, std::string_view remedy = "") {
        if (facts_.required)
            add_once(diagnosis_.errors,
                     cat({problem, ". Remove REQUIRED", remedy.empty() ? "" : ", or ", remedy}));
        else
            add_once(diagnosis_.warnings, problem);
    }

    void check_result(const CompileResult& result) {
        for (const std::string& warning : result.warnings)
            add_once(diagnosis_.warnings, cat({facts_.subject, " on ", result.device, ": ", warning}));
        if (result.kind == CompileResult::Kind::compiled)
            return;
        const std::string problem = describe_problem(facts_.subject, result);
        if (facts_.optional)
            add_once(diagnosis_.notes, describe_omission(facts_.subject, result));
        else if (result.excused)
            add_once(diagnosis_.notes, problem);
        else if (result.cause.kind == Cause::Kind::missing_tool && !facts_.required)
            diagnosis_.missing_tools.push_back(result);
        else if (result.kind != CompileResult::Kind::failed)
            shortfall(problem);
        else
            add_once(!has_blob_ || facts_.required ? diagnosis_.errors : diagnosis_.warnings, problem);
    }

    // Where a slower blob still serves the device, as PTX does in place of a cubin, REQUIRED is met.
    void check_outdated(const PackResult& pack, const OutdatedBlob& outdated) {
        if (outdated.outcome == OutdatedBlob::Outcome::replaced)
            return;
        const std::string problem = cat(
            {pack.name, " is outdated for ", facts_.subject, ": its ", describe(outdated.blob),
             " is not used: ", describe(*why_outdated(outdated.blob)),
             outdated.why_not_made.empty() ? "" : ". It cannot be made again here: ", outdated.why_not_made});
        if (outdated.outcome == OutdatedBlob::Outcome::lost)
            shortfall(problem, "capture the pack again");
        else
            add_once(diagnosis_.warnings, problem);
    }

    void check_pack(const PackResult& pack) {
        for (const OutdatedBlob& outdated : pack.outdated)
            check_outdated(pack, outdated);
        if (!pack.of_other_system.empty())
            add_once(diagnosis_.notes,
                     cat({pack.name, " has ", join(pack.of_other_system, " and "), " for ", facts_.subject,
                          ". They cannot fit this build's system, and are left out"}));
        if (!pack.stale.empty())
            shortfall(cat({pack.name, " is stale for ", facts_.subject, ": ", join(pack.stale, "; ")}),
                      "capture the pack again");
        else if (pack.adopted.empty() && pack.outdated.empty() && pack.of_other_system.empty() &&
                 !(facts_.library && pack.offline))
            shortfall(cat({pack.name, " has no blob for ", facts_.subject}), "capture the pack again");
    }

    // Reports a selector that matches no device and no blob of a pack. check_result() covers all others.
    void check_selector(const Selector& selector) {
        const auto selects = [&](const Identity& device) { return matches(selector, device); };
        if (selector.is_offline() || std::any_of(facts_.devices.begin(), facts_.devices.end(), selects) ||
            std::any_of(pack_blobs_.begin(), pack_blobs_.end(),
                        [&](const BlobInfo* blob) { return selects(blob->device); }))
            return;
        // `clembed probe` has already printed one note for the whole build that there is no device.
        if (facts_.devices.empty() && !facts_.required)
            return;
        const std::string lacks = facts_.devices.empty()                  ? "OpenCL device"
                                  : selector.kind != Selector::Kind::type ? "such device"
                                  : selector.text == "accelerator"        ? selector.text
                                  : selector.text == "gpu"                ? "GPU"
                                                                          : "CPU device";
        const std::string problem =
            cat({facts_.subject, " has no blob for \"", selector.text, "\": this machine has no ", lacks});
        if (facts_.optional)
            add_once(diagnosis_.notes, problem);
        else
            shortfall(problem, "add a captured pack with PREBUILT");
    }

    void check_no_blob() {
        if (!facts_.required && !facts_.needs_a_blob)
            return;
        const char* reason = facts_.selectors.empty() ? ": no device is selected"
                             : facts_.devices.empty() && facts_.results.empty()
                                 ? ": this machine has no OpenCL device"
                                 : "";
        add_once(diagnosis_.errors,
                 cat({facts_.subject, " has no blob", reason, ". Remove ",
                      facts_.required ? "REQUIRED" : "NO_SOURCE", ", or add a captured pack with PREBUILT"}));
    }

    const BuildFacts& facts_;
    std::vector<const BlobInfo*> pack_blobs_;
    bool has_blob_ = false;
    Diagnosis diagnosis_;
};

// An offline selector that gave no blob here is no problem if a pack has its blob.
bool covered_by_pack(const CompileResult& result, const BuildFacts& facts) {
    if (!result.offline_selector || result.kind != CompileResult::Kind::unsupported)
        return false;
    const Selector& selector = *result.offline_selector;
    for (const PackResult& pack : facts.packs)
        for (const BlobInfo& blob : pack.adopted)
            if (blob.selector == selector.text ||
                (selector.kind == Selector::Kind::architecture && matches(selector, blob.device)))
                return true;
    return false;
}

} // namespace

Diagnosis diagnose(BuildFacts facts) {
    facts.results = with_gaps_listed(std::move(facts.results));
    facts.results.erase(
        std::remove_if(facts.results.begin(), facts.results.end(),
                       [&](const CompileResult& result) { return covered_by_pack(result, facts); }),
        facts.results.end());
    facts.results = joined_by_reason(std::move(facts.results));
    return Examination(facts).run();
}

std::string log_to_show(const CompileResult& result, bool build_fails) {
    if (result.kind == CompileResult::Kind::unsupported && (!build_fails || result.excused))
        return {};
    return build_fails ? result.log : without_errors(result.log);
}

std::optional<std::string> GivenWarnings::once(std::string_view subject, const CompileResult& result) {
    const std::string key = to_string(digest(describe_problem("", result)));
    // Of the processes that create a folder at the same time, only one succeeds.
    std::error_code failure;
    if (!given_.insert(key).second ||
        (!folder_.empty() && !fs::create_directories(folder_ / key, failure) && !failure))
        return std::nullopt;
    return describe_problem(subject, result) + ". This is not repeated for other programs";
}

bool report(const Diagnosis& diagnosis) {
    for (const std::string& note : diagnosis.notes)
        say("clembed: note: " + without_errors(note));
    for (const std::string& warning : diagnosis.warnings)
        warn(warning);
    for (const std::string& error : diagnosis.errors)
        say("clembed: " + error);
    return diagnosis.errors.empty();
}

} // namespace clembed::generator
