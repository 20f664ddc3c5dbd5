#include "load/host_api.hpp"

#include <clembed/clembed.hpp>

#include <utility>

namespace clembed {

const char* to_string(Origin origin) noexcept {
    switch (origin) {
    case Origin::embedded: return "embedded";
    case Origin::cache: return "cache";
    case Origin::il: return "il";
    case Origin::source: return "source";
    }
    return "unknown";
}

Program::Program(cl_program program, Origin origin, std::string build_log, std::string explanation) noexcept
    : program_(program), origin_(origin), build_log_(std::move(build_log)),
      explanation_(std::move(explanation)) {}

Program::Program(Program&& other) noexcept
    : Program(other.release(), other.origin_, std::move(other.build_log_), std::move(other.explanation_)) {
    signatures_ = other.signatures_;
}

Program& Program::operator=(Program&& other) noexcept {
    Program taken(std::move(other));
    std::swap(program_, taken.program_);
    origin_ = taken.origin_;
    signatures_ = taken.signatures_;
    build_log_.swap(taken.build_log_);
    explanation_.swap(taken.explanation_);
    return *this;
}

Program::~Program() {
    try {
        if (program_ != nullptr)
            detail::host_api().clReleaseProgram(program_);
    } catch (const Error&) {
        // The host has withdrawn its resolver, and the driver has gone with it.
    }
}

cl_program Program::release() noexcept {
    return std::exchange(program_, nullptr);
}

} // namespace clembed
