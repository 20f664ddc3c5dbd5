// One cl_program for several devices: from blobs if each device has one, else from source for all.
#pragma once

#include "load/search.hpp"

#include <deque>

namespace clembed::detail {

class DeviceGroup {
public:
    /// The request's device is the first of `devices`. One that is named twice counts once.
    DeviceGroup(const Request& request, const std::vector<cl_device_id>& devices,
                const std::function<Query(const Identity&)>& query_for_device);

    const std::deque<Query>& queries() const { return queries_; }

    /// Gives nothing to leave the source alone. The driver builds for all the devices.
    using FromSource = std::function<std::optional<Built>(const Driver&)>;

    /// Walks each device's plan, and fills the cache if it had to compile.
    std::optional<Found> find(Search& search, const Plan::Stores& stores,
                              const FromSource& from_source) const;

private:
    struct Choice;

    std::optional<Found> find_blobs(Search& search, const Plan::Stores& stores) const;
    std::vector<Choice> choose(Search& search, const Plan::Stores& stores,
                               const std::function<bool(const Driver&, const Candidate&)>& accept) const;
    std::optional<Found> build_together(Search& search, const std::vector<Choice>& choices) const;

    Demand demand_;
    std::deque<Driver> drivers_; ///< One for each device.
    Driver all_;
    std::deque<Query> queries_;
};

/// The first of the devices. Throws Error if there is none.
cl_device_id first_of(const std::vector<cl_device_id>& devices);

} // namespace clembed::detail
