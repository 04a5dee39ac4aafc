#include "http/services/service.hpp"

#include <fmt/core.h>

namespace chemin {

void Call::expect_coordinates(std::size_t least, std::size_t most) const {
    const std::size_t count = query.coordinates.size();
    if (count < least || (count > most && least == most)) {
        throw Refusal{Code::invalid_options,
                      fmt::format("The {} service needs {} {} coordinate{}, not {}", query.service,
                                  least == most ? "exactly" : "at least", least, least == 1 ? "" : "s", count)};
    }
    if (count > most)
        throw Refusal{Code::too_big,
                      fmt::format("The {} service takes at most {} coordinates, not {}", query.service, most, count)};
}

Method Call::take_served_method() const {
    if (const Algorithm algorithm = query.options.choice("algorithm", kAlgorithmNames, Algorithm::automatic);
        is_baseline(algorithm)) {
        throw Refusal{Code::invalid_options,
                      fmt::format("Algorithm {} is a baseline for the command line; use dijkstra", name_of(algorithm))};
    }
    return take_method(query.options, costing);
}

void Call::expect_few_searches(const Method& method, std::size_t side) const {
    if (method.hierarchy != nullptr || side <= limits.table_searches) return;
    throw Refusal{
        Code::too_big,
        fmt::format(
            "No hierarchy serves this request's weights, so it may have at most {} sources or at most {} destinations",
            limits.table_searches, limits.table_searches)};
}

std::vector<std::size_t> Call::take_leg_ends() const {
    const std::size_t count = query.coordinates.size();
    std::vector<std::size_t> ends = query.options.indexes("waypoints", count);
    if (ends.front() != 0 || ends.back() != count - 1 ||
        std::ranges::adjacent_find(ends, std::greater_equal{}) != ends.end()) {
        throw Refusal{Code::invalid_value, "waypoints must rise from the first coordinate to the last"};
    }
    return ends;
}

void Call::write_search(const Method& method, double microseconds) const {
    json.key("search").object([&] {
        json.member("algorithm", name_of(method.algorithm));
        json.member("settled", workspace.router.take_settled());
        json.member("microseconds", Rounded<1>{microseconds});
    });
}

}  // namespace chemin
