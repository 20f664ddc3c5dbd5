#include <squares.hpp>

#include <exception>
#include <iostream>
#include <vector>

int main() try {
    const squares::Result result = squares::square({2, 3, 4});
    for (const int value : result.values)
        std::cout << value << ' ';
    std::cout << result.origin << '\n';
    return result.values == std::vector<int>{4, 9, 16} ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "user: " << error.what() << '\n';
    return 1;
}
