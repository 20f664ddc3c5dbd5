#include "load/load.hpp"

#include "core/format/recording.hpp"
#include "core/format/stored_sources.hpp"
#include "core/select/effective_settings.hpp"
#include "core/support/fail.hpp"
#include "load/checked_build.hpp"
#include "load/host_api.hpp"

namespace clembed {
namespace detail {
namespace {

// A load's own settings reach the program's text, but not its libraries.
Settings settings_of(const Unit& unit, const Query& query) {
    return &unit == query.units.front() ? query.settings : effective_settings(unit, query.device, {});
}

// One program has one text, so FOR may not give its devices different settings.
void require_same_settings(const Query& first, const Query& other) {
    for (const Unit* unit : first.units)
        if (encode(settings_of(*unit, first)) != encode(settings_of(*unit, other)))
            fail(CL_INVALID_VALUE,
                 {"the FOR clauses of ", unit->name, " give ", describe(first.device), " and ",
                  describe(other.device), " different settings. Load it for each device"});
}

void record_load(const Request& request, const ProgramInfo& program) {
    for (const Identity& device : request.driver.identities()) {
        const std::string entry = settings_entry("load", program.qualified_name(), device, request.settings);
        add_to_recordings(request.recordings, [&](const RecordingIndex& present) {
            return present.has(entry) ? std::string() : entry;
        });
    }
}

} // namespace

Loading::Loading(const Request& request, const Bundle& bundle)
    : request_(request), bundle_(bundle, request.driver.identity()),
      search_(request, bundle_.program().name) {
    if (bundle_.program().library)
        fail(CL_INVALID_VALUE, {"it is a library: pass it to clembed::link(), or name its target in LINK"});
    for (const Identity& device : request.driver.identities()) {
        plans_.emplace_back(bundle_.query(0, device, request.settings),
                            Plan::Stores{{&bundle_}, search_.cache()}, request.demand);
        if (plans_.size() > 1)
            require_same_settings(plans_.front().query(), plans_.back().query());
    }
}

void Loading::unpack_first_choice(Unpacker& unpacker) {
    if (const Candidate* first = plans_.front().peek(); first != nullptr && first->origin != Origin::source)
        first_choice_ = {first, unpacker.unpack(first->entry)};
}

bool Loading::will_compile() {
    const Candidate* first = plans_.front().peek();
    return first != nullptr &&
           (first->origin == Origin::source || rule_for(first->blob.format).tier != Tier::machine_code);
}

Program Loading::finish() {
    const auto lock = request_.lock_driver();
    if (!request_.recordings.empty())
        record_load(request_, bundle_.program());
    const std::optional<Digest>& checks = bundle_.program().checks;
    const auto from_source = [&] {
        const Query& query = plans_.front().query();
        std::vector<Compilation> texts;
        texts.reserve(query.units.size());
        for (const Unit* unit : query.units)
            texts.push_back(assemble(bundle_.sources(), *unit, settings_of(*unit, query)));
        if (!checks)
            return request_.driver.build_source(texts);
        return build_checked(request_.driver, texts,
                             decode_checks(read_entry(bundle_.sources(), EntryType::checks, *checks)));
    };
    Program program = search_.result(search_.find(plans_, from_source, first_choice_));
    if (checks)
        ProgramAccess::set_signatures(program, *checks);
    return program;
}

} // namespace detail

Program load(const Bundle& bundle, cl_context context, const std::vector<cl_device_id>& devices,
             const Options& options) {
    using namespace detail;
    return naming_errors(bundle.name(), [&] {
        const Request request(host_api(), context, devices, options);
        return Loading(request, bundle).finish();
    });
}

Program load(const Bundle& bundle, cl_context context, cl_device_id device, const Options& options) {
    return load(bundle, context, std::vector<cl_device_id>{device}, options);
}

} // namespace clembed
