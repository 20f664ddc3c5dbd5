#include "typed/signature_search.hpp"

#include "backends/clang/readings.hpp"
#include "core/select/effective_settings.hpp"
#include "sources/unit_entries.hpp"
#include "typed/checks.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// The values of the device macros that a text tests, as in BlobInfo::assumed_macros.
struct MacroCase {
    Strings values;
    std::string description;
};

bool is_version_macro(std::string_view name) {
    return starts_with_any(name, "CL_VERSION_ __OPENCL_VERSION__ __OPENCL_C_VERSION__");
}

// A macro that no query tells is taken as undefined, so that clang's own macros do not reach the header. The
// versions are the exception, since every compiler defines them.
Strings values_on(const Names& macros, const BuildOptions& options, std::string_view version) {
    Strings values = assume(macros, options, sample_device({}, version, "cl_khr_fp64 cl_khr_fp16"));
    for (std::string& value : values)
        if (!is_version_macro(value) && ends_with(value, cat({"=", unknown_value})))
            value.resize(value.find('='));
    return values;
}

// A usual device comes first. Each further case differs from it in its OpenCL version, or in one macro.
std::vector<MacroCase> macro_cases(const Compilation& unit, const Settings& settings) {
    Names macros = consulted_macros(unit);
    for (const Definition& definition : settings.definitions)
        macros.erase(definition.name);
    const Strings usual = values_on(macros, unit.options, "3.0");
    std::vector<MacroCase> cases{{usual, ""}};
    if (std::any_of(macros.begin(), macros.end(), is_version_macro))
        cases.push_back({values_on(macros, unit.options, "1.2"), " on a device of OpenCL 1.2"});
    for (std::size_t i = 0; i < usual.size(); ++i) {
        std::string_view value = usual[i];
        const std::string_view name = take_until(value, '=');
        // A device of the other byte order could not share a host's structs anyway.
        if (is_version_macro(name) || name == "__ENDIAN_LITTLE__")
            continue;
        cases.push_back({usual, cat({" on a device ", value.empty() ? "with " : "without ", name})});
        cases.back().values[i] = cat({name, value.empty() ? "=1" : ""});
    }
    return cases;
}

std::string describe_settings(const Unit& unit, const Settings& settings) {
    const Strings own = to_arguments(unit.settings);
    Strings added;
    for (const std::string& argument : to_arguments(settings))
        if (!contains(own, argument))
            added.push_back(argument);
    return added.empty() ? "With the program's own settings" : "With " + join(added, " ");
}

std::vector<Settings> settings_to_read(const Unit& unit, const std::vector<Settings>& run_time) {
    std::vector<Settings> all{unit.settings};
    for (const DeviceSettings& clause : unit.device_settings)
        all.emplace_back(unit.settings).apply(clause.settings);
    Unit plain = unit;
    plain.device_settings.clear();
    for (std::size_t i = 0, count = all.size(); i < count; ++i) {
        plain.settings = all[i];
        for (const Settings& later : run_time) {
            try {
                all.push_back(effective_settings(plain, {}, later));
            } catch (const Error&) {
                // No load can have these settings. The build of the blobs says so.
            }
        }
    }
    return all;
}

} // namespace

void SignatureSearch::find(const std::vector<Settings>& run_time) {
    for (std::size_t unit = 0; unit < program_.units.size(); ++unit) {
        Strings logs;
        const std::vector<Settings> all =
            settings_to_read(program_.units[unit], unit == 0 ? run_time : std::vector<Settings>());
        std::size_t distinct = 0;
        for (const Settings& settings : all) {
            if (!settings_read_.insert(decimal(unit) + encode(settings)).second)
                continue;
            ++distinct;
            if (const std::optional<std::string> log = read_unit(unit, settings, Purpose::find))
                logs.push_back(*log);
        }
        if (logs.size() == distinct && !rejection_)
            rejection_ = logs.front();
    }
}

void SignatureSearch::confirm(const Settings& effective) {
    if (settings_read_.insert(decimal(0) + encode(effective)).second)
        read_unit(0, effective, Purpose::confirm);
}

std::optional<std::string> SignatureSearch::read_unit(std::size_t unit, const Settings& settings,
                                                      Purpose purpose) {
    Compilation text = compilation_of(sources_, program_.units[unit], settings);
    Strings logs;
    const auto read_each_case = [&] {
        bool accepted = false;
        for (const MacroCase& macros : macro_cases(text, settings)) {
            std::vector<DeclaredKernel> kernels;
            try {
                kernels = reader_.read(text, prelude_for(macros.values));
                accepted = true;
            } catch (const Unsupported&) {
                throw;
            } catch (const Error& error) {
                logs.push_back(error.build_log()); // The text need not compile for every kind of device.
            }
            for (DeclaredKernel& kernel : kernels) {
                kernel.signature.unit = unit;
                merge(std::move(kernel),
                      describe_settings(program_.units[unit], settings) + macros.description, purpose);
            }
        }
        return accepted;
    };
    if (read_each_case())
        return std::nullopt;
    // Without -cl-std, some drivers take a later OpenCL C than 1.2.
    if (!text.options.versions().empty())
        return logs.front();
    text.options = text.options.text() + " -cl-std=CL2.0";
    return read_each_case() ? std::nullopt : std::optional(logs.front());
}

void SignatureSearch::merge(DeclaredKernel kernel, const std::string& where, Purpose purpose) {
    const auto known = std::find_if(found_.begin(), found_.end(), [&](const Found& each) {
        return each.kernel.signature.name == kernel.signature.name;
    });
    if (known == found_.end()) {
        if (purpose == Purpose::find)
            found_.push_back({std::move(kernel), where});
        return;
    }
    if (known->kernel.obstacle)
        return;
    KernelSignature& signature = known->kernel.signature;
    if (const auto difference = first_difference(signature, kernel.signature))
        refuse({"the kernel ", signature.name,
                " has two signatures or layouts, and a typed header can hold only one. ", known->where, ", ",
                difference->first, ". ", where, ", ", kernel.obstacle.value_or(difference->second),
                ". Declare a VARIANT for each, with a definition that decides it"});
    if (purpose == Purpose::find && signature.work_group_size != kernel.signature.work_group_size)
        signature.work_group_size.clear();
}

Signatures SignatureSearch::signatures() const {
    Signatures signatures;
    for (const Found& each : found_)
        if (!each.kernel.obstacle)
            signatures.push_back(each.kernel.signature);
    return signatures;
}

Strings SignatureSearch::obstacles() const {
    Strings obstacles;
    for (const Found& each : found_)
        if (each.kernel.obstacle)
            obstacles.push_back(cat({"the kernel ", each.kernel.signature.name,
                                     " gets no typed binding: ", *each.kernel.obstacle}));
    return obstacles;
}

} // namespace clembed::generator
