#include "intercept/lookup.hpp"

#include "core/vendors/vendors.hpp"

namespace clembed::detail {
namespace {

TextProgram program_of(BuildCall& call, const std::shared_ptr<const std::string>& text,
                       const Identity& device) {
    const std::string options = call.options.value_or("");
    if (call.kind == BuildCall::Kind::link) {
        TextProgram link{{}, options};
        for (const auto& input : call.inputs)
            link.texts.push_back(input->text);
        return link;
    }
    if (!call.text)
        call.text =
            std::make_shared<const ApplicationText>(text, spelling_of(options, {}), call.headers, device);
    return {{call.text}};
}

} // namespace

Answer Answer::passing_through(const std::string& reason) {
    return {false, nullptr, "a program passes through: " + reason, reason};
}

Lookup::Lookup(const Next& next, Reporter& reporter, BuildCall& call,
               const std::shared_ptr<const std::string>& text, const Stores& stores)
    : reporter_(reporter), kind_(call.kind), request_(next.api, call.context, call.devices, {}),
      search_(request_, program_of(call, text, request_.driver.identity()), stores) {
    if (stores.empty())
        search_.search().note("blobs: there is no pack and no INTERCEPT target");
}

Answer Lookup::find() {
    const auto lock = request_.lock_driver();
    if (kind_ == BuildCall::Kind::compile) {
        if (!search_.is_input_of_a_link())
            return miss();
        return {true, nullptr, search_.name() + ": its compile is put off, since a link of it has a blob"};
    }
    std::optional<Found> found = search_.find([] { return std::nullopt; });
    if (const std::optional<std::string> warning = search_.warning(found.has_value()))
        reporter_.warn(*warning);
    if (found)
        return {true, std::move(found->built.program), search_.search().explain(found->origin)};
    return miss();
}

// A build that the driver's cache answers can be so quick that making these words would show.
Answer Lookup::miss() {
    const bool is_explained = request_.log || request_.demand == Demand::embedded;
    return {false, nullptr, is_explained ? search_.search().explain(Origin::source) : "",
            environment(tally_variable).empty() ? "" : search_.cause_of_miss()};
}

void Lookup::keep(cl_program built) {
    if (request_.cache_directory.empty())
        return;
    const auto lock = request_.lock_driver();
    const std::size_t explained = search_.search().explain(Origin::source).size();
    search_.keep(built);
    if (const std::string notes = search_.search().explain(Origin::source).substr(explained); !notes.empty())
        reporter_.explain(cat({search_.name(), ": ", trim(notes)}));
}

std::optional<Digest> Lookup::record() {
    if (request_.recordings.empty())
        return std::nullopt;
    const TextSearch::Recorded recorded = search_.record();
    if (recorded.why_not)
        reporter_.count_reason("not recorded", *recorded.why_not);
    if (recorded.is_new)
        reporter_.count(Event::recorded);
    const bool wants_launches = !recorded.why_not && quirks_of(request_.driver.identity()).compiles_at_launch;
    return wants_launches ? std::optional(recorded.key) : std::nullopt;
}

} // namespace clembed::detail
