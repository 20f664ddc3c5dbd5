// Destroying an entry may call the driver, to release a hidden program. That must not happen under the lock,
// so a removed entry is moved into a parameter, or into a variable that is declared before the lock.
#include "intercept/handles.hpp"

#include <utility>

namespace clembed::detail {

void Handles::add(cl_program program, SourceProgram source) {
    const auto lock = lock_shared_data();
    std::swap(programs_[program], source);
}

void Handles::retain(cl_program program) {
    const auto lock = lock_shared_data();
    if (const auto place = programs_.find(program); place != programs_.end())
        ++place->second.references;
}

void Handles::release(cl_program program) {
    Programs::node_type removed;
    const auto lock = lock_shared_data();
    if (const auto place = programs_.find(program);
        place != programs_.end() && place->second.references > 0) {
        --place->second.references;
        removed = remove_if_unused(place);
    }
}

Handles::Programs::node_type Handles::remove_if_unused(Programs::iterator place) {
    const bool unused = place->second.references == 0 && place->second.kernels == 0;
    return unused ? programs_.extract(place) : Programs::node_type();
}

std::optional<SourceProgram> Handles::find(cl_program program) const {
    const auto lock = lock_shared_data();
    const auto place = programs_.find(program);
    return place == programs_.end() ? std::nullopt : std::optional(place->second);
}

std::shared_ptr<HiddenProgram> Handles::active_hidden(cl_program program) const {
    const auto lock = lock_shared_data();
    const auto place = programs_.find(program);
    return place != programs_.end() && place->second.hidden_is_active ? place->second.hidden : nullptr;
}

void Handles::note_build(cl_program program, const Devices& devices, std::shared_ptr<HiddenProgram> hidden) {
    std::shared_ptr<const BuildCall> compile;
    const auto lock = lock_shared_data();
    const auto place = programs_.find(program);
    if (place == programs_.end())
        return;
    SourceProgram& source = place->second;
    for (cl_device_id device : devices)
        if (!has_device(source.built, device))
            source.built.push_back(device);
    source.compile.swap(compile);
    source.recorded_as.reset();
    source.hidden_is_active = hidden != nullptr;
    if (source.hidden_is_active || source.hidden_kernels == 0)
        source.hidden.swap(hidden);
}

void Handles::note_compile(cl_program program, const BuildCall& call) {
    auto compile = std::make_shared<const BuildCall>(call);
    const auto lock = lock_shared_data();
    if (const auto place = programs_.find(program); place != programs_.end())
        place->second.compile.swap(compile);
}

void Handles::note_recorded(cl_program program, Digest key) {
    const auto lock = lock_shared_data();
    if (const auto place = programs_.find(program); place != programs_.end())
        place->second.recorded_as = key;
}

bool Handles::add(cl_kernel kernel, SourceKernel source) {
    const auto lock = lock_shared_data();
    const auto place = programs_.find(source.program);
    if (place == programs_.end())
        return false;
    SourceKernel& entry = kernels_[kernel];
    std::swap(entry, source);
    ++place->second.kernels;
    if (entry.hidden)
        ++place->second.hidden_kernels;
    return true;
}

void Handles::retain(cl_kernel kernel) {
    const auto lock = lock_shared_data();
    if (const auto place = kernels_.find(kernel); place != kernels_.end())
        ++place->second.references;
}

std::optional<SourceKernel> Handles::release(cl_kernel kernel) {
    Programs::node_type removed;
    const auto lock = lock_shared_data();
    const auto place = kernels_.find(kernel);
    if (place == kernels_.end() || --place->second.references > 0)
        return std::nullopt;
    SourceKernel entry = std::move(place->second);
    kernels_.erase(place);
    if (const auto program = programs_.find(entry.program); program != programs_.end()) {
        --program->second.kernels;
        if (entry.hidden)
            --program->second.hidden_kernels;
        removed = remove_if_unused(program);
    }
    return entry;
}

std::optional<SourceKernel> Handles::find(cl_kernel kernel) const {
    const auto lock = lock_shared_data();
    const auto place = kernels_.find(kernel);
    return place == kernels_.end() ? std::nullopt : std::optional(place->second);
}

std::size_t Handles::size() const {
    const auto lock = lock_shared_data();
    return programs_.size() + kernels_.size();
}

} // namespace clembed::detail
