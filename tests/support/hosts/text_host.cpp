// Builds the text of each file through clembed::build(), and prints its origin and what its kernel `value`
// gives.
//
//   text_host [<build option> | <file>]...
//
// An option holds for the files after it. A word that names a program of the catalog is loaded instead.
#include "../../../example/basic/opencl_device.hpp"

#include <clembed/clembed.hpp>

#include <cstring>
#include <fstream>
#include <iostream>
#include <iterator>

extern "C" const clembed_catalog* const k_catalog;

int main(int argc, char** argv) try {
    const auto& catalog = *static_cast<const clembed::Catalog*>(k_catalog);
    const Queue queue(find_devices().at(0).id);
    clembed::Options options;
    for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
        if (word.front() == '-') {
            options.build_options += " " + word;
            continue;
        }
        std::ifstream file(word, std::ios::binary);
        const std::string text(std::istreambuf_iterator<char>(file), {});
        const clembed::Bundle* bundle = catalog.find(word);
        const clembed::Program program =
            bundle != nullptr ? clembed::load(*bundle, queue.context(), queue.device(), options)
                              : clembed::build(catalog, text, queue.context(), queue.device(), options);

        const Owned<cl_mem> out = queue.upload({0});
        queue.launch(program.get(), "value", {1}, {1}, out.get());
        cl_int value = 0;
        std::memcpy(&value, queue.download(out.get(), 1).data(), sizeof value);
        std::cout << to_string(program.origin()) << ' ' << value << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
