#pragma once

#include "targets/common/backend.hpp"

namespace clembed::generator {

/// A selector such as intel:dg2 stands for several GPUs, to which different FOR clauses can apply. This gives
/// a selector for each, with the text that was written. Any other selector is its own only member.
std::vector<Selector> offline_members(const Selector& selector);

/// The backend of one such member. A missing tool is reported by its compile(), as Unsupported.
std::unique_ptr<Backend> make_offline_backend(const Selector& selector, const BackendContext& context);

} // namespace clembed::generator
