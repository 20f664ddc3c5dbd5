#include "programs/make_blobs.hpp"

#include "core/format/written_build.hpp"
#include "core/select/effective_settings.hpp"
#include "core/text/recipe.hpp"
#include "programs/missing_blobs.hpp"
#include "programs/prebuilt.hpp"
#include "sources/unit_entries.hpp"
#include "system/cores.hpp"

namespace clembed::generator {
namespace {

CompileResult failure_of(const Error& error) {
    const auto* unsupported = dynamic_cast<const Unsupported*>(&error);
    return {unsupported != nullptr ? CompileResult::Kind::unsupported : CompileResult::Kind::failed,
            {},
            {},
            error.what(),
            error.build_log(),
            unsupported != nullptr ? unsupported->cause() : Cause()};
}

// The flattened text starts with the definitions, which a driver is to get from the application's options
// instead.
Compilation written_compilation(const Entries& sources, const Unit& unit, const Compilation& flattened) {
    const WrittenForm& form = *unit.written;
    if (!form.has_includes)
        return as_written({StoredFiles(sources, unit).text(form.file), form.spelling});
    return as_written(
        {std::string_view(flattened.text).substr(definitions_text(unit.settings).size()), form.spelling});
}

void add_written_form(const ProgramInputs& inputs, const Backend& backend, Job& job) {
    const ProgramInfo& program = inputs.program;
    const auto refuse_offline = [&](std::string_view doubt) {
        if (backend.offline_selector())
            throw Unsupported(describe(because(Reason::Kind::rewritten, doubt)) +
                              ". Capture it on such a device");
    };
    if (!trim(program.link_options.value_or("")).empty())
        refuse_offline("its link has options");
    for (std::size_t i = 0; i < program.units.size(); ++i) {
        if (const OwnKey* own = program.units[i].own_key())
            refuse_offline(own->reason);
        job.as_written.push_back(written_compilation(inputs.sources, program.units[i], job.units[i]));
    }
    job.link_options = program.link_options;
    job.launches = program.launches;
}

// A program is one job with all its units. A library is a job for each, which link() can then combine.
Job job_for(const ProgramInputs& inputs, std::size_t unit, const Backend& backend, const Identity& device,
            const Settings& recorded) {
    const ProgramInfo& program = inputs.program;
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

    if (program.units[unit].written)
        add_written_form(inputs, backend, job);
    return job;
}

// Adds the product's blobs, which are of that unit, to the result.
void take_product(Product product, const ProgramInfo& program, std::size_t unit, const Settings& recorded,
                  const Identity& device, CompileResult& result) {
    if (unit == 0 && !contains(result.log, product.log))
        result.log += product.log;
    for (std::string& warning : product.warnings)
        add_once(result.warnings, std::move(warning));
    for (Blob& blob : product.blobs) {
        blob.info.program = program.qualified_name();
        blob.info.settings = effective_settings(program.units[unit], device, recorded);
        blob.info.recorded = recorded;
        blob.info.revisions = current_revisions(blob.info);
        blob.key = blob_key(program, unit);
        result.blobs.push_back(std::move(blob));
    }
}

void compile_for_one(const ProgramInputs& inputs, const Backend& backend, const Settings& recorded,
                     CompileResult& result) {
    const ProgramInfo& program = inputs.program;
    for (std::size_t unit = 0; unit < (program.library ? program.units.size() : 1); ++unit)
        take_product(backend.compile(job_for(inputs, unit, backend, backend.device(), recorded)), program,
                     unit, recorded, backend.device(), result);
    if (result.blobs.empty())
        result.kind = CompileResult::Kind::no_kernels;
}

// FOR clauses can give the GPUs different settings, and each group with equal ones is one job.
std::vector<SelectedGpus> grouped_by_settings(const SelectedGpus& gpus, const ProgramInfo& program,
                                              const Settings& recorded) {
    return grouped_by(gpus, [&](const SelectedGpu& gpu) {
        Strings key;
        for (const Unit& unit : program.units)
            key.push_back(encode(effective_settings(unit, gpu.device, key.empty() ? recorded : Settings())));
        return key;
    });
}

// A job that fails costs only its own GPUs their blobs.
void compile_for_several(const ProgramInputs& inputs, const Backend& backend, const Settings& recorded,
                         CompileResult& result) {
    MissingBlobs missing(backend.gpus());
    std::vector<Job> jobs;
    for (const SelectedGpus& gpus : grouped_by_settings(backend.gpus(), inputs.program, recorded)) {
        try {
            Job job = job_for(inputs, 0, backend, gpus.front().device, recorded);
            job.gpus = gpus;
            job.prebuilt = blobs_of_job(inputs, gpus.front().device, recorded);
            for (const SelectedGpus& sharing : backend.share_front_end(job))
                jobs.emplace_back(job).gpus = sharing;
        } catch (const Error& error) {
            missing.add(gpus, failure_of(error));
        }
    }

    std::vector<Product> products(jobs.size());
    std::vector<std::optional<CompileResult>> failures(jobs.size());
    on_idle_cores(jobs.size(), [&](std::size_t i) {
        try {
            products[i] = backend.compile(jobs[i]);
        } catch (const Error& error) {
            failures[i] = failure_of(error);
        }
    });
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        Product& product = products[i];
        if (product.blobs.empty() && product.gaps.empty())
            missing.add(jobs[i].gpus, failures[i].value_or(CompileResult{
                                          CompileResult::Kind::no_kernels, {}, {}, {}, product.log}));
        for (const Gap& gap : product.gaps)
            missing.add({gap.gpu}, failure_of(gap.problem));
        take_product(std::move(product), inputs.program, 0, recorded, jobs[i].gpus.front().device, result);
    }

    result.gaps = missing.results();
    if (result.blobs.empty()) {
        CompileResult first = result.gaps.front();
        first.gaps.assign(result.gaps.begin() + 1, result.gaps.end());
        result = std::move(first);
    }
}

} // namespace

CompileResult make_blobs(const ProgramInputs& inputs, const Backend& backend, const Settings& recorded) {
    const auto named = [&](CompileResult result) {
        result.device = backend.name();
        result.offline_selector = backend.offline_selector();
        return result;
    };
    try {
        CompileResult result = named({});
        (backend.gpus().empty() ? compile_for_one : compile_for_several)(inputs, backend, recorded, result);
        return result;
    } catch (const Error& error) {
        return named(failure_of(error));
    }
}

bool can_serve(const Backend& backend, const ProgramInfo& program) {
    return !program.library || !backend.offline_selector();
}

void store_blobs(const CompileResult& result, ContainerBuilder& container) {
    container.learn(result.frames);
    store_blobs(result.blobs, container);
}

void store_blobs(const std::vector<Blob>& blobs, ContainerBuilder& container) {
    for (const Blob& blob : blobs)
        container.add(EntryType::blob, blob.key, encode(blob.info), blob.bytes);
}

} // namespace clembed::generator
