#include "load/device_group.hpp"

#include "core/support/fail.hpp"
#include "load/blobs.hpp"

#include <algorithm>

namespace clembed::detail {

struct DeviceGroup::Choice {
    Origin origin;
    BlobInfo blob;
    std::string payload;
};

cl_device_id first_of(const std::vector<cl_device_id>& devices) {
    if (devices.empty())
        fail(CL_INVALID_VALUE, {"the list of devices is empty"});
    return devices.front();
}

DeviceGroup::DeviceGroup(const Request& request, const std::vector<cl_device_id>& devices,
                         const std::function<Query(const Identity&)>& query_for_device)
    : demand_(request.demand), drivers_{request.driver}, all_(request.driver) {
    for (auto device = devices.begin() + 1; device != devices.end(); ++device) {
        if (std::find(devices.begin(), device, *device) != device)
            continue;
        drivers_.push_back(request.driver.for_device(*device));
        all_.add_device(*device);
    }
    for (const Driver& driver : drivers_)
        queries_.push_back(query_for_device(driver.identity()));
}

std::optional<Found> DeviceGroup::find(Search& search, const Plan::Stores& stores,
                                       const FromSource& from_source) const {
    const bool alone = drivers_.size() == 1;
    std::optional<Found> found = alone ? std::nullopt : find_blobs(search, stores);
    if (!found) {
        Plan plan(queries_.front(), alone ? stores : Plan::Stores(), demand_);
        found = search.walk(plan, [&](const Candidate& candidate) {
            return candidate.origin == Origin::source ? from_source(all_) : build_blob(all_, candidate);
        });
    }
    if (found && (found->origin == Origin::il || found->origin == Origin::source))
        for (std::size_t i = 0; i < drivers_.size(); ++i)
            search.store_in_cache(drivers_[i], queries_[i], *found);
    return found;
}

std::optional<Found> DeviceGroup::find_blobs(Search& search, const Plan::Stores& stores) const {
    const auto is_binary = [](const Driver& /*driver*/, const Candidate& candidate) {
        return candidate.origin == Origin::embedded || candidate.origin == Origin::cache;
    };
    if (const std::vector<Choice> best = choose(search, stores, is_binary); !best.empty()) {
        if (std::optional<Found> found = build_together(search, best))
            return found;
        // The driver does not say which binary it refused, so each device tries its own alone.
        const auto loads = [&](const Driver& driver, const Candidate& candidate) {
            return is_binary(driver, candidate) && build_blob(driver, candidate).program != nullptr;
        };
        if (std::optional<Found> found = build_together(search, choose(search, stores, loads)))
            return found;
    }
    // A program has one IL for all its devices.
    const std::vector<Choice> il = choose(search, stores, [](const Driver&, const Candidate& candidate) {
        return candidate.origin == Origin::il;
    });
    const auto is_shared = [&](const Choice& choice) { return choice.payload == il.front().payload; };
    return std::all_of(il.begin(), il.end(), is_shared) ? build_together(search, il) : std::nullopt;
}

// The first intact candidate that `accept` takes, for each device; none at all unless each has one.
std::vector<DeviceGroup::Choice>
DeviceGroup::choose(Search& search, const Plan::Stores& stores,
                    const std::function<bool(const Driver&, const Candidate&)>& accept) const {
    std::vector<Choice> choices;
    for (std::size_t i = 0; i < drivers_.size(); ++i) {
        const auto take = [&](const Candidate& candidate) -> std::optional<Built> {
            if (!accept(drivers_[i], candidate))
                return std::nullopt;
            choices.push_back({candidate.origin, candidate.blob, read_payload(candidate.entry)});
            return Built();
        };
        Plan plan(queries_[i], stores, demand_);
        if (!search.walk(plan, take, cat({"device ", decimal(i + 1), ", "})))
            return {};
    }
    return choices;
}

std::optional<Found> DeviceGroup::build_together(Search& search, const std::vector<Choice>& choices) const {
    if (choices.empty())
        return std::nullopt;
    Origin origin = Origin::embedded;
    std::vector<std::string_view> binaries;
    for (const Choice& choice : choices) {
        origin = std::max(origin, choice.origin);
        binaries.emplace_back(choice.payload);
    }
    // Each blob fits the same settings, so the options of one serve for all.
    const BlobInfo& blob = choices.front().blob;
    const std::string options = load_options(blob, all_.identity());
    std::optional<Built> built = search.attempt("these blobs together", [&] {
        Built together = origin == Origin::il ? all_.build_il(binaries.front(), options)
                                              : all_.build_binaries(binaries, options);
        check_program(all_, together.program.get(), blob);
        return together;
    });
    if (!built)
        return std::nullopt;
    return Found{std::move(*built), origin, blob.revisions};
}

} // namespace clembed::detail
