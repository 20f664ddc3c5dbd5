#include "load/search.hpp"

#include "os/output.hpp"

#include <cstdio>

namespace clembed::detail {
namespace {

void print(std::string_view message) {
    write_bytes(stderr, cat({"clembed: ", message, "\n"}));
}

} // namespace

void Search::note(std::string_view line) {
    story_.append("\n  ").append(line);
}

std::optional<Found> Search::walk(Plan& plan, Make make, std::string_view prefix) {
    for (;;) {
        const Candidate* candidate = plan.next();
        for (const Rejection& rejection : plan.take_rejections()) {
            met_a_failure_ |= rejection.reason.kind == Reason::Kind::failed;
            if (rejection.reason.kind == Reason::Kind::outdated)
                outdated_ = rejection.reason;
            if (const std::string line = cat({prefix, describe(rejection)}); !contains(story_, line))
                note(line);
        }
        if (candidate == nullptr)
            return std::nullopt;
        if (auto built = attempt(cat({prefix, describe(*candidate)}), [&] { return make(*candidate); }))
            return Found{std::move(*built), candidate->origin, candidate->blob.revisions};
    }
}

std::optional<Built> Search::attempt(std::string_view what, FunctionRef<std::optional<Built>()> make) {
    try {
        std::optional<Built> built = make();
        if (built)
            note(cat({what, ": used"}));
        return built;
    } catch (const Error& error) {
        note(cat({what, ": ", error.what()}));
        met_a_failure_ = true;
        code_ = error.code();
        build_log_ = error.build_log();
        return std::nullopt;
    }
}

void Search::store_in_cache(const Driver& driver, const Query& query, const Found& found) {
    if (!cache_.is_open())
        return;
    try {
        BlobInfo blob;
        blob.device = query.device;
        blob.options = compile_options(query.settings);
        blob.kernels = driver.kernel_names(found.built.program.get());
        // What the driver made of SPIR-V has the faults of that SPIR-V.
        blob.revisions = current_revisions(blob);
        blob.revisions.insert(blob.revisions.end(), found.revisions.begin(), found.revisions.end());
        cache_.store(query, blob, driver.binary_of(found.built.program.get()));
        note("cache: stored");
    } catch (const Error& error) {
        note(cat({"cache: not stored: ", error.what()}));
    }
}

std::string Search::explain(Origin origin) const {
    return cat({subject_, ": ", to_string(origin), " on ", describe(request_.driver.identity()), story_});
}

Program Search::succeed(Found found) const {
    std::string explanation = explain(found.origin);
    if (request_.log)
        print(explanation);
    return {found.built.program.release(), found.origin, std::move(found.built.log), std::move(explanation)};
}

void Search::give_up() const {
    const std::string message = cat({"nothing could be loaded on ", describe(request_.driver.identity()),
                                     story_, build_log_.empty() ? "" : "\n", trim(build_log_)});
    if (request_.log)
        print(cat({subject_, ": ", message}));
    throw Error(code_, message, build_log_);
}

} // namespace clembed::detail
