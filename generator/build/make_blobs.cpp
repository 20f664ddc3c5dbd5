#include "build/make_blobs.hpp"

#include "build/missing_feature.hpp"
#include "core/select/effective_settings.hpp"
#include "sources/unit_entries.hpp"

namespace clembed::generator {
namespace {

// A program is one job with all its units. A library is a job for each, which link() can then combine.
void compile_unit(const Entries& sources, const ProgramInfo& program, std::size_t unit,
                  const Backend& backend, const Settings& recorded, CompileResult& result) {
    const Identity& device = backend.device();
    const Settings settings = effective_settings(program.units[unit], device, recorded);
    Job job{{compilation_of(sources, program.units[unit], settings)}, program.library, program.local_sizes};
    for (std::size_t i = 1; !program.library && i < program.units.size(); ++i)
        job.units.push_back(
            compilation_of(sources, program.units[i], effective_settings(program.units[i], device, {})));

    for (const Compilation& text : job.units)
        if (names_a_header(text.options))
            throw Unsupported(
                "the file of -include or -imacros is not embedded, and a blob would miss an edit to it. "
                "Join it to the program with PROGRAM");

    Product product;
    try {
        product = backend.compile(job);
    } catch (const Error& error) {
        // An offline compiler's identity is partial, so it judges for itself.
        const std::string feature =
            device.version.empty() ? ""
                                   : missing_feature(device, job.units.front().options, error.build_log());
        if (!feature.empty())
            throw Unsupported("the device lacks " + feature, error.build_log());
        throw;
    }
    // Some drivers log each step of a clean build.
    if (unit == 0 && contains(lower_case(product.log), "warning"))
        result.log = product.log;
    result.warnings.insert(result.warnings.end(), product.warnings.begin(), product.warnings.end());
    for (Blob& blob : product.blobs) {
        blob.info.program = program.qualified_name();
        blob.info.settings = settings;
        blob.info.recorded = recorded;
        result.blobs.push_back(std::move(blob));
        result.keys.push_back(blob_key(program, unit));
    }
}

} // namespace

CompileResult make_blobs(const Entries& sources, const ProgramInfo& program, const Backend& backend,
                         const Settings& recorded) {
    CompileResult result;
    result.device = backend.name();
    try {
        for (std::size_t unit = 0; unit < (program.library ? program.units.size() : 1); ++unit)
            compile_unit(sources, program, unit, backend, recorded, result);
        result.kind = result.blobs.empty() ? CompileResult::Kind::no_kernels : CompileResult::Kind::compiled;
    } catch (const Error& error) {
        const bool unsupported = dynamic_cast<const Unsupported*>(&error) != nullptr;
        result.kind = unsupported ? CompileResult::Kind::unsupported : CompileResult::Kind::failed;
        result.reason = error.what();
        result.log = error.build_log();
        result.blobs.clear();
    }
    return result;
}

void store_blobs(const CompileResult& result, ContainerBuilder& pack) {
    for (std::size_t i = 0; i < result.blobs.size(); ++i)
        pack.add(EntryType::blob, result.keys[i], encode(result.blobs[i].info), result.blobs[i].bytes);
}

std::string describe_problem(std::string_view subject, const CompileResult& result) {
    switch (result.kind) {
    case CompileResult::Kind::no_kernels:
        return cat(
            {subject, " has no kernels on ", result.device,
             ". A header does not belong in SOURCES, and functions for other programs go in a LIBRARY"});
    case CompileResult::Kind::unsupported:
        return cat({subject, " gets no blob for ", result.device, ": ", result.reason});
    default: return cat({subject, " does not compile for ", result.device, ": ", result.reason});
    }
}

} // namespace clembed::generator
