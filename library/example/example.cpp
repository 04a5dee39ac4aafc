// Run it on a map of the demo town.
#include <chemin/chemin.hpp>
#include <iostream>

int main(int count, char** words) try {
    using namespace chemin::api;
    const Map map{count > 1 ? words[1] : "demo.chemin"};
    const std::vector<Place> places{{-20.0254, 44.9997}, {-19.9746, 45.0003}};

    const Route route = map.route(places, {.metric = Metric::cheapest, .fuel_price = 2.1}).value();
    std::cout << "cheapest: " << route.totals.distance << " m for " << route.totals.price << '\n';

    const Table table = map.table(places, places);
    std::cout << "there: " << table[0][1].value().duration << " s, back: " << table[1][0].value().duration << " s\n";
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
