#include "build/make_blobs.hpp"

#include "core/select/effective_settings.hpp"
#include "sources/unit_entries.hpp"

namespace clembed::generator {
namespace {

// A program is one job with all its units. A library is a job for each, which link() can then combine.
void compile_unit(const ProgramInputs& inputs, std::size_t unit, const Backend& backend,
                  const Settings& recorded, CompileResult& result) {
    const ProgramInfo& program = inputs.program;
    const Identity& device = backend.device();
    const Settings settings = effective_settings(program.units[unit], device, recorded);
    Job job{{compilation_of(inputs.sources, program.units[unit], settings)},
            program.library,
            program.local_sizes};
    for (std::size_t i = 1; !program.library && i < program.units.size(); ++i)
        job.units.push_back(compilation_of(inputs.sources, program.units[i],
                                           effective_settings(program.units[i], device, {})));

    for (const Compilation& text : job.units)
        if (names_a_header(text.options))
            throw Unsupported(
                "the file of -include or -imacros is not embedded, and a blob would miss an edit to it. "
                "Join it to the program with PROGRAM");

    Product product = backend.compile(job);
    // Some drivers log each step of a clean build.
    if (unit == 0 && contains(lower_case(product.log), "warning"))
        result.log = product.log;
    result.warnings.insert(result.warnings.end(), product.warnings.begin(), product.warnings.end());
    for (Blob& blob : product.blobs) {
        blob.info.program = program.qualified_name();
        if (backend.offline_selector())
            blob.info.selector = backend.offline_selector()->text;
        blob.info.settings = settings;
        blob.info.recorded = recorded;
        result.blobs.push_back(std::move(blob));
        result.keys.push_back(blob_key(program, unit));
    }
}

} // namespace

CompileResult make_blobs(const ProgramInputs& inputs, const Backend& backend, const Settings& recorded) {
    const ProgramInfo& program = inputs.program;
    CompileResult result;
    result.offline_selector = backend.offline_selector();
    result.device = backend.name();
    try {
        for (std::size_t unit = 0; unit < (program.library ? program.units.size() : 1); ++unit)
            compile_unit(inputs, unit, backend, recorded, result);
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

bool can_serve(const Backend& backend, const ProgramInfo& program) {
    return !program.library || !backend.offline_selector();
}

void store_blobs(const CompileResult& result, ContainerBuilder& container) {
    for (std::size_t i = 0; i < result.blobs.size(); ++i)
        container.add(EntryType::blob, result.keys[i], encode(result.blobs[i].info), result.blobs[i].bytes);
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
