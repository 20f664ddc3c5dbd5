#include "load/search.hpp"

#include "os/output.hpp"

#include <algorithm>

namespace clembed::detail {
namespace {

// Which OpenCL call takes a candidate. One program can mix embedded and cached binaries, but no other
// origins.
enum class Form { binary, il, source };

Form form_of(const Candidate* candidate) {
    return candidate->origin == Origin::source ? Form::source
           : candidate->origin == Origin::il   ? Form::il
                                               : Form::binary;
}

std::string describe_all(const Candidates& candidates) {
    Strings names;
    for (const Candidate* candidate : candidates)
        if (std::string name = describe(*candidate); !contains(names, name))
            names.push_back(std::move(name));
    return join(names, " and ");
}

Origin slowest_origin(const Candidates& candidates) {
    Origin origin = Origin::embedded;
    for (const Candidate* candidate : candidates)
        origin = std::max(origin, candidate->origin);
    return origin;
}

// A release has dozens of blobs for each other vendor. They get equal notes, of which only the first is kept.
std::string note_of(const Rejection& rejection) {
    const Reason& reason = rejection.reason;
    return reason.concerns_platform()
               ? cat({"blobs for \"", reason.built, "\": the platform name here is \"", reason.wanted, "\""})
               : describe(rejection);
}

void print(std::string_view message) {
    write_message(cat({"clembed: ", message, "\n"}));
}

} // namespace

std::optional<Found> Search::find(Plans& plans, Build from_source, Unpacked ahead) {
    std::optional<Found> found = walk(plans, [&](const Driver& driver, const Candidates& candidates) {
        return form_of(candidates.front()) == Form::source ? from_source()
                                                           : build_blobs(driver, candidates, ahead);
    });
    if (found && found->origin == Origin::cache)
        cache_.mark_used();
    if (found && (found->origin == Origin::il || found->origin == Origin::source))
        keep(plans, found->built.program.get(), found->revisions);
    return found;
}

bool Search::keep(const Plans& plans, cl_program program, const Revisions& revisions) {
    bool has_stored_all = true;
    for (std::size_t device = 0; device < plans.size(); ++device)
        has_stored_all &= may_cache_ && plans[device].has_asked_cache() &&
                          store_in_cache(device, plans[device].query(), program, revisions);
    return has_stored_all;
}

void Search::forbid_caching(std::string_view reason) {
    may_cache_ = false;
    note(cat({"cache: not stored: ", reason}));
}

std::optional<Found> Search::walk(Plans& plans, BuildCandidates build, std::string_view prefix) {
    const Driver& driver = request_.driver;
    Candidates chosen(plans.size());
    Candidates last_failed;
    while (choose(plans, chosen, prefix)) {
        if (auto built = attempt(cat({prefix, describe_all(chosen)}), [&] { return build(driver, chosen); }))
            return Found{std::move(*built), slowest_origin(chosen), chosen.front()->blob.revisions};

        // A driver does not say which of several binaries it refused. So each device tries its own, and keeps
        // it if it loads. If the same binaries fail together a second time, all are dropped.
        const bool try_alone =
            plans.size() > 1 && form_of(chosen.front()) == Form::binary && chosen != last_failed;
        last_failed = chosen;
        for (std::size_t device = 0; device < plans.size(); ++device) {
            const Candidates own{chosen[device]};
            const auto build_alone = [&] { return build(driver.only(device), own); };
            if (!try_alone || !attempt(device_prefix(device) + describe_all(own), build_alone, "loads alone"))
                chosen[device] = nullptr;
        }
    }
    return std::nullopt;
}

// Fills the empty places of `chosen`, and moves plans on until all candidates have the same form. For
// example, if one device is down to source, the others give up their blobs. False if a plan has run out.
bool Search::choose(Plans& plans, Candidates& chosen, std::string_view prefix) {
    Form form = Form::binary;
    for (std::size_t device = 0; device < plans.size();) {
        const Candidate*& candidate = chosen[device];
        if (candidate == nullptr || form_of(candidate) < form) {
            candidate = plans[device].next();
            note_rejections(plans[device], cat({prefix, device_prefix(device)}));
            if (candidate == nullptr)
                return false;
        } else if (form_of(candidate) > form) {
            form = form_of(candidate);
            device = 0;
        } else {
            ++device;
        }
    }
    return true;
}

void Search::note_rejections(Plan& plan, std::string_view prefix) {
    for (const Rejection& rejection : plan.take_rejections()) {
        met_a_failure_ |= rejection.reason.kind == Reason::Kind::failed;
        if (rejection.reason.kind == Reason::Kind::outdated)
            outdated_ = rejection.reason;
        if (const std::string line = cat({prefix, note_of(rejection)}); !contains(notes_, line))
            note(line);
    }
}

std::string Search::device_prefix(std::size_t device) const {
    return request_.driver.identities().size() > 1 ? cat({"device ", decimal(device + 1), ", "}) : "";
}

std::optional<Built> Search::attempt(std::string_view what, Build build, std::string_view success) {
    try {
        std::optional<Built> built = build();
        if (built)
            note(cat({what, ": ", success}));
        return built;
    } catch (const Error& error) {
        note(cat({what, ": ", error.what()}));
        met_a_failure_ = true;
        code_ = error.code();
        build_log_ = error.build_log();
        return std::nullopt;
    }
}

bool Search::store_in_cache(std::size_t device, const Query& query, cl_program program,
                            const Revisions& revisions) {
    try {
        BlobInfo blob;
        blob.device = query.device;
        blob.options = compile_options(query.settings);
        blob.kernels = request_.driver.kernel_names(program);
        // What the driver made of SPIR-V has the faults of that SPIR-V.
        blob.revisions = current_revisions(blob);
        blob.revisions.insert(blob.revisions.end(), revisions.begin(), revisions.end());
        cache_.store(query, blob, request_.driver.binary_of(program, device));
        note("cache: stored");
        return true;
    } catch (const Error& error) {
        note(cat({"cache: not stored: ", error.what()}));
        return false;
    }
}

void Search::note(std::string_view line) {
    notes_.append("\n  ").append(line);
}

std::string Search::explain(Origin origin) const {
    return cat({subject_, ": ", to_string(origin), " on ", describe(request_.driver.identity()), notes_});
}

Program Search::result(std::optional<Found> found) const {
    if (!found) {
        const std::string message = cat({"nothing could be loaded on ", describe(request_.driver.identity()),
                                         notes_, build_log_.empty() ? "" : "\n", trim(build_log_)});
        if (request_.log)
            print(cat({subject_, ": ", message}));
        throw Error(code_, message, build_log_);
    }
    std::string explanation = explain(found->origin);
    if (request_.log)
        print(explanation);
    return {found->built.program.release(), found->origin, std::move(found->built.log),
            std::move(explanation)};
}

} // namespace clembed::detail
