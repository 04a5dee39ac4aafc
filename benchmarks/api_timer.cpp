// Times a table or a batch through the C++ API, for analysts.py to hold Python against. It reads one `lon lat` on each
// line of standard input. The first half are the sources.

#include <chemin/chemin.hpp>

#include <chrono>
#include <iostream>
#include <string_view>

int main(int count, char** words) try {
    using chemin::api::Place;
    if (count != 3) throw chemin::api::Failure{"usage: chemin_api_timer MAP table|batch"};
    const chemin::api::Map map{words[1]};
    std::vector<Place> sources;
    for (Place place; std::cin >> place.lon >> place.lat;) sources.push_back(place);
    const std::vector<Place> destinations(sources.begin() + std::ssize(sources) / 2, sources.end());
    sources.resize(sources.size() / 2);

    for (int round = 0; round < 3; ++round) {
        const auto start = std::chrono::steady_clock::now();
        const std::size_t rows = std::string_view{words[2]} == "table" ? map.table(sources, destinations).size()
                                                                       : map.batch(sources, destinations).size();
        std::cout << rows << ' ' << std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count()
                  << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
