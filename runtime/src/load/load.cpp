#include "load/load.hpp"

#include "core/format/recording.hpp"
#include "core/support/fail.hpp"
#include "load/search.hpp"

namespace clembed {
namespace detail {
namespace {

Built build_from_source(const Driver& driver, const BundleStore& contents, const Settings& effective) {
    const std::vector<Unit>& units = contents.program().units;
    std::vector<Compilation> texts(units.size());
    for (std::size_t i = 0; i < units.size(); ++i)
        texts[i] = embedded_source(contents, i,
                                   i == 0 ? effective : effective_settings(units[i], driver.identity(), {}));
    return driver.build_source(texts);
}

// A failure is not passed over: the user would capture an incomplete record without knowing.
void record(const Request& request, const ProgramInfo& program) {
    try {
        append_to_file(request.record_file, record_line(program.qualified_name(), request.settings));
    } catch (const Error& error) {
        fail(error.code(), {error.what(), ". Correct CLEMBED_RECORD, or unset it"});
    }
}

Program load_contents(const Request& request, const BundleStore& contents) {
    const ProgramInfo& program = contents.program();
    if (program.library)
        fail(CL_INVALID_VALUE, {"it is a library: pass it to clembed::link(), or name its target in LINK"});
    const Settings effective =
        effective_settings(program.units.front(), request.driver.identity(), request.settings);

    Search search(request, program.name);
    if (!request.record_file.empty())
        record(request, program);

    if (auto built = search.try_likely_blobs(contents, effective))
        return search.succeed(std::move(*built), Origin::embedded);
    const std::vector<Candidate> candidates = search.candidates(contents, 0, effective);
    if (auto built = search.try_blobs(candidates, Tier::machine_code))
        return search.succeed(std::move(*built), Origin::embedded);
    const Digest key = digest(Writer().digest(blob_key(program, 0)).string(encode(effective)).bytes());
    if (auto built = search.try_cache(key, compile_options(effective)))
        return search.succeed(std::move(*built), Origin::cache);
    if (auto built = search.try_blobs(candidates, Tier::vendor_ir))
        return search.succeed(std::move(*built), Origin::embedded);
    if (request.embedded_only)
        search.refuse_to_compile("source");

    Origin origin = Origin::il;
    std::optional<Built> built = search.try_blobs(candidates, Tier::il);
    if (!built) {
        origin = Origin::source;
        built =
            search.attempt("source", [&] { return build_from_source(request.driver, contents, effective); });
    }
    if (!built)
        search.give_up();
    search.store_in_cache(key, *built, compile_options(effective));
    return search.succeed(std::move(*built), origin);
}

} // namespace

Program load(const Request& request, const Bundle& bundle) {
    const auto turn = request.take_turn();
    return naming_errors(bundle.name(), [&] {
        return load_contents(request, BundleStore(bundle, device_hint(request.driver.identity())));
    });
}

} // namespace detail

Program load(const Bundle& bundle, cl_context context, cl_device_id device, const Options& options) {
    return detail::load(
        detail::naming_errors(bundle.name(), [&] { return detail::Request(context, device, options); }),
        bundle);
}

} // namespace clembed
