// Linked with each of the macros and with neither, and never run: the difference in size is the runtime's.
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
