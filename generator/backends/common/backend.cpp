#include "backends/common/backend.hpp"

namespace clembed::generator {

Identity offline_gpu(std::string_view platform, std::string_view vendor, std::string_view vendor_id) {
    Identity device;
    device.platform_name = platform;
    device.vendor = vendor;
    device.vendor_id = vendor_id;
    device.type = "gpu";
    device.address_bits = "64";
    return device;
}

Selector as_one(const std::vector<Selector>& selectors) {
    Selector all = selectors.front();
    for (auto next = selectors.begin() + 1; next != selectors.end(); ++next)
        all.text += ", " + next->text;
    return all;
}

std::vector<SelectedGpus> grouped_by(const SelectedGpus& gpus,
                                     FunctionRef<Strings(const SelectedGpu&)> key_of) {
    std::map<Strings, std::size_t> places;
    std::vector<SelectedGpus> groups;
    for (const SelectedGpu& gpu : gpus) {
        const auto [place, is_new] = places.try_emplace(key_of(gpu), groups.size());
        (is_new ? groups.emplace_back() : groups[place->second]).push_back(gpu);
    }
    return groups;
}

std::string describe_other_system(std::string_view blob, std::string_view other_system) {
    return cat({blob, " made on ", this_system(), " does not fit ", other_system, ". Capture a pack on ",
                other_system, ", and embed it with PREBUILT"});
}

} // namespace clembed::generator
