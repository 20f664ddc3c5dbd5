#include "programs/make_blobs.hpp"

#include "core/format/written_build.hpp"
#include "core/select/effective_settings.hpp"
#include "programs/prebuilt.hpp"
#include "sources/unit_entries.hpp"

namespace clembed::generator {
namespace {

CompileResult gap_for(const Selector& selector, CompileResult::Kind kind, const std::string& reason) {
    return {kind, selector.text, selector, reason};
}

CompileResult::Kind kind_of(const Error& error) {
    return dynamic_cast<const Unsupported*>(&error) != nullptr ? CompileResult::Kind::unsupported
                                                               : CompileResult::Kind::failed;
}

// A program is one job with all its units. A library is a job for each, which link() can then combine.
void compile_unit(const ProgramInputs& inputs, std::size_t unit, const Backend& backend,
                  const SelectedGpus& gpus, const Settings& recorded, CompileResult& result) {
    const ProgramInfo& program = inputs.program;
    const Identity& device = gpus.empty() ? backend.device() : gpus.front().device;
    const Settings settings = effective_settings(program.units[unit], device, recorded);
    Job job{{compilation_of(inputs.sources, program.units[unit], settings)},
            program.library,
            program.local_sizes};
    for (std::size_t i = 1; !program.library && i < program.units.size(); ++i)
        job.units.push_back(compilation_of(inputs.sources, program.units[i],
                                           effective_settings(program.units[i], device, {})));

    for (const Compilation& text : job.units)
        if (names_a_header(text.options.text()))
            throw Unsupported(
                "the file of -include or -imacros is not embedded, and a blob would miss an edit to it. "
                "Name it with -include in OPTIONS, and put its folder in INCLUDE_DIRECTORIES");

    if (const OwnKey* own = program.units[unit].own_key(); own != nullptr && backend.offline_selector())
        throw Unsupported(describe(because(Reason::Kind::rewritten, own->reason)) +
                          ". Capture it on such a device");
    if (const std::optional<WrittenForm>& written = program.units[unit].written)
        job.as_written = as_written(
            {StoredFiles(inputs.sources, program.units[unit]).text(written->file), written->spelling});

    job.gpus = gpus;
    if (!gpus.empty())
        job.prebuilt = blobs_of_job(inputs, device, recorded);

    Product product = backend.compile(job);
    if (unit == 0 && !contains(result.log, product.log))
        result.log += product.log;
    for (const Gap& gap : product.gaps)
        result.gaps.push_back(gap_for(gap.selector, CompileResult::Kind::unsupported, gap.reason));
    result.warnings.insert(result.warnings.end(), product.warnings.begin(), product.warnings.end());
    for (Blob& blob : product.blobs) {
        blob.info.program = program.qualified_name();
        if (backend.offline_selector() && gpus.empty())
            blob.info.selector = backend.offline_selector()->text;
        blob.info.settings = settings;
        blob.info.recorded = recorded;
        blob.info.revisions = current_revisions(blob.info);
        blob.key = blob_key(program, unit);
        result.blobs.push_back(std::move(blob));
    }
}

// Groups the GPUs that have the same settings, so that each group needs one compilation. FOR clauses can give
// them different ones.
std::vector<SelectedGpus> grouped_by_settings(const SelectedGpus& gpus, const ProgramInfo& program,
                                              const Settings& recorded) {
    std::map<Strings, std::size_t> places; // In `groups`, by the settings of each unit.
    std::vector<SelectedGpus> groups;
    for (const SelectedGpu& gpu : gpus) {
        Strings key;
        for (const Unit& unit : program.units)
            key.push_back(encode(effective_settings(unit, gpu.device, key.empty() ? recorded : Settings())));
        const auto [place, is_new] = places.try_emplace(key, groups.size());
        (is_new ? groups.emplace_back() : groups[place->second]).push_back(gpu);
    }
    return groups;
}

// A job that fails costs only its own GPUs their blobs.
void compile_for_several(const ProgramInputs& inputs, const Backend& backend, const Settings& recorded,
                         CompileResult& result) {
    for (const SelectedGpus& gpus : grouped_by_settings(backend.gpus(), inputs.program, recorded)) {
        try {
            compile_unit(inputs, 0, backend, gpus, recorded, result);
        } catch (const Error& error) {
            result.log += contains(result.log, error.build_log()) ? "" : error.build_log();
            for (const SelectedGpu& gpu : gpus)
                if (result.gaps.empty() || result.gaps.back().device != gpu.selector.text)
                    result.gaps.push_back(gap_for(gpu.selector, kind_of(error), error.what()));
        }
    }
    if (!result.blobs.empty() || result.gaps.empty())
        return;
    CompileResult first = result.gaps.front();
    first.log = result.log;
    first.gaps.assign(result.gaps.begin() + 1, result.gaps.end());
    result = std::move(first);
}

} // namespace

CompileResult make_blobs(const ProgramInputs& inputs, const Backend& backend, const Settings& recorded) {
    const ProgramInfo& program = inputs.program;
    CompileResult result;
    result.offline_selector = backend.offline_selector();
    result.device = backend.name();
    try {
        if (!backend.gpus().empty())
            compile_for_several(inputs, backend, recorded, result);
        else
            for (std::size_t unit = 0; unit < (program.library ? program.units.size() : 1); ++unit)
                compile_unit(inputs, unit, backend, {}, recorded, result);
        if (result.kind == CompileResult::Kind::compiled && result.blobs.empty())
            result.kind = CompileResult::Kind::no_kernels;
    } catch (const Error& error) {
        result.kind = kind_of(error);
        result.reason = error.what();
        result.log = error.build_log();
        result.blobs.clear();
    }
    return result;
}

bool can_serve(const Backend& backend, const ProgramInfo& program) {
    return !program.library || !backend.offline_selector();
}

void store_blobs(const std::vector<Blob>& blobs, ContainerBuilder& container) {
    for (const Blob& blob : blobs)
        container.add(EntryType::blob, blob.key, encode(blob.info), blob.bytes);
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
