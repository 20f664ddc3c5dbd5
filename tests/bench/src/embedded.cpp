#include "embedded.hpp"

#include "harness.hpp"

#include <clembed/clembed.hpp>

#include <algorithm>

namespace bench {

void measure_catalog(const Arguments& arguments, const clembed::Catalog& catalog) {
    clembed::Options options;
    options.build_options = arguments["options"];
    options.cache_directory = arguments["cache"];
    const bool all = arguments["mode"] == "all";

    // An application names its bundles in its code, so the search is not on the clock.
    std::vector<const clembed::Bundle*> bundles;
    for (const std::string& name : arguments.list("programs")) {
        bundles.push_back(catalog.find(name));
        if (bundles.back() == nullptr)
            throw std::runtime_error("the catalog has no " + name);
    }

    std::vector<clembed::Program> programs;
    measure(arguments, [&](const Device& device) {
        if (all)
            programs = clembed::load_all(catalog, device.context, device.id, options);
        else if (arguments["mode"] == "build")
            for (const std::string& name : arguments.list("programs"))
                programs.push_back(clembed::build(catalog,
                                                  read_file(arguments["folder"] + "/" + name + ".cl"),
                                                  device.context, device.id, options));
        else
            for (const clembed::Bundle* bundle : bundles)
                programs.push_back(clembed::load(*bundle, device.context, device.id, options));
        std::vector<cl_program> handles(programs.size());
        std::transform(programs.begin(), programs.end(), handles.begin(),
                       std::mem_fn(&clembed::Program::get));
        return handles;
    });

    for (std::size_t i = 0; i < programs.size(); ++i) {
        const std::string name(all ? catalog[i].name() : bundles[i]->name());
        report_text("origin:" + name, clembed::to_string(programs[i].origin()));
        report_text("explain:" + name, programs[i].explain());
    }
}

} // namespace bench
