// A host that is linked and never run. WITH_LOAD calls load(), WITH_RUNTIME also load_all() and link(), and
// with neither it calls nothing.
#include <clembed/clembed.hpp>

int main() {
#if defined(WITH_LOAD) || defined(WITH_RUNTIME)
    static constexpr clembed::detail::EmbeddedBytes nothing{nullptr, 0};
    static constexpr clembed::Bundle bundle("bundle", "bundle", false, nothing, &nothing, {}, "");
    clembed::load(bundle, nullptr, nullptr);
#endif
#ifdef WITH_RUNTIME
    clembed::load_all(clembed::Catalog(nullptr, 0), nullptr, nullptr);
    clembed::link("", {bundle}, nullptr, nullptr);
#endif
}
