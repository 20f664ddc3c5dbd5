#include "system/shared_libraries.hpp"

#ifdef __linux__
#include <link.h>
#endif

namespace clembed::generator {

Strings loaded_libraries() {
    Strings paths;
#ifdef __linux__
    dl_iterate_phdr(
        [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
            static_cast<Strings*>(list)->emplace_back(library->dlpi_name);
            return 0;
        },
        &paths);
#endif
    return paths;
}

} // namespace clembed::generator
