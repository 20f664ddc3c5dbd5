#include "programs/replacement.hpp"

#include "core/select/effective_settings.hpp"
#include "core/select/matching.hpp"
#include "sources/unit_entries.hpp"

#include <set>

namespace clembed::generator {
namespace {

// The offline selector that makes such a blob. There is none for a driver's own binary.
std::optional<std::string> selector_that_makes(const BlobInfo& blob) {
    if (blob.is_offline())
        return blob.selector;
    if (blob.format == BlobFormat::cubin)
        return "nvidia:" + blob.device.architecture;
    return std::nullopt;
}

bool reaches_device_of(const BlobInfo& blob, const BlobInfo& outdated) {
    if (!outdated.is_offline())
        return !device_mismatch(blob, outdated.device);
    // The outdated blob names no driver version, so "newer than this driver" is no objection to its
    // replacement.
    const Mismatch mismatch = rule_for(blob.format).mismatch(blob, outdated.device);
    return !mismatch || mismatch->kind == Reason::Kind::newer_than_driver ||
           (blob.selector == outdated.selector && blob.format == outdated.format);
}

} // namespace

Replacement::Replacement(const ProgramInputs& inputs, std::vector<BlobInfo> sound,
                         const std::vector<PackResult>& packs, const SpareBackends& backends, Batch& batch)
    : inputs_(inputs), sound_(std::move(sound)) {
    // The selectors to compile for, by the blobs' recorded settings. They are passed together, since one
    // compilation serves several NVIDIA GPUs.
    std::map<std::string, std::set<std::string>> selectors;
    for (const PackResult& pack : packs)
        for (const OutdatedBlob& outdated : pack.outdated)
            if (const auto selector = selector_that_makes(outdated.blob);
                selector && !find_sound(outdated.blob, true))
                selectors[encode(outdated.blob.recorded)].insert(*selector);
    for (const auto& [recorded, wanted] : selectors) {
        try {
            for (const auto& backend : backends({wanted.begin(), wanted.end()}))
                results_.push_back(&batch.add(inputs, *backend, decode_settings(recorded)));
        } catch (const Error& error) {
            refusal_ = error.what();
        }
    }
}

bool Replacement::serves_instead(const BlobInfo& blob, const BlobInfo& outdated) const {
    return reaches_device_of(blob, outdated) && !settings_mismatch(blob.settings, outdated.settings, [&] {
               return words_of(inputs_.sources, inputs_.program.units.front());
           });
}

std::optional<BlobInfo> Replacement::find_sound(const BlobInfo& outdated, bool same_format) const {
    for (const BlobInfo& blob : sound_)
        if ((!same_format || blob.format == outdated.format) && serves_instead(blob, outdated))
            return blob;
    return std::nullopt;
}

std::optional<BlobInfo> Replacement::take_new(const BlobInfo& outdated, bool same_format) {
    for (const CompileResult* result : results_) {
        for (const Blob& blob : result->blobs) {
            if ((same_format && blob.info.format != outdated.format) || !serves_instead(blob.info, outdated))
                continue;
            remade_.push_back(blob);
            return sound_.emplace_back(blob.info);
        }
    }
    return std::nullopt;
}

std::string Replacement::why_not_made(const BlobInfo& outdated) const {
    const std::optional<std::string> selector = selector_that_makes(outdated);
    if (!selector)
        return {};
    const std::string family = selector->substr(0, selector->find(':'));
    for (const CompileResult* result : results_) {
        if (!result->offline_selector || result->offline_selector->family != family)
            continue;
        for (const CompileResult& gap : result->gaps)
            if (gap.device == *selector)
                return gap.reason;
        if (!result->reason.empty())
            return result->reason;
        if (!result->warnings.empty())
            return result->warnings.front();
    }
    return refusal_.value_or(cat({"what ", *selector, " gives does not fit the same device and settings"}));
}

std::optional<BlobInfo> Replacement::settle(OutdatedBlob& outdated) {
    for (const bool same_format : {true, false}) {
        std::optional<BlobInfo> successor = find_sound(outdated.blob, same_format);
        if (!successor)
            successor = take_new(outdated.blob, same_format);
        if (successor) {
            outdated.outcome =
                same_format ? OutdatedBlob::Outcome::replaced : OutdatedBlob::Outcome::substituted;
            return successor;
        }
        outdated.why_not_made = why_not_made(outdated.blob);
    }
    return std::nullopt;
}

} // namespace clembed::generator
