#include "import/roads/territory_table.hpp"

namespace chemin {

// A zone's boundary is often drawn along the road round it, or a little across a junction of that road. So a stretch
// counts only if both of its sides are inside, and a few metres do not count.
std::vector<std::size_t> TerritoryTable::zones_along(std::span<const NodeIndex> nodes) const {
    constexpr double kStepMetres = 20;
    constexpr double kLeastMetres = 20;
    constexpr std::int32_t kAside = 100;  // About a metre.
    std::vector<std::size_t> found;
    if (zones_.all().empty()) return found;
    std::map<std::size_t, double> metres_inside;
    double whole = 0;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        const Coordinate from = extract_.locations[nodes[i - 1]].value();
        const Coordinate to = extract_.locations[nodes[i]].value();
        const double metres = metres_between(from, to);
        const int steps = static_cast<int>(metres / kStepMetres) + 1;
        whole += metres;
        for (int step = 0; step < steps; ++step) {
            const Coordinate at = interpolate(from, to, (step + 0.5) / steps);
            for (const std::size_t zone : zones_.around(at)) {
                const auto is_inside = [&](Coordinate aside) {
                    return std::ranges::count(zones_.around(aside), zone) > 0;
                };
                const std::array<Coordinate, 4> sides{
                    {{at.x - kAside, at.y}, {at.x + kAside, at.y}, {at.x, at.y - kAside}, {at.x, at.y + kAside}}};
                if (std::ranges::all_of(sides, is_inside)) metres_inside[zone] += metres / steps;
            }
        }
    }
    for (const auto& [zone, metres] : metres_inside) {
        if (metres > std::min(kLeastMetres, whole / 2)) found.push_back(zone);
    }
    return found;
}

void TerritoryTable::add(const Country& country, std::span<const NodeIndex> nodes) {
    of_edge_.push_back(ids_.try_emplace({country.code, zones_along(nodes)}, TerritoryId{ids_.size()}).first->second);
}

Territories TerritoryTable::finish() && {
    const auto list_countries = [&](auto emit) {
        for (const auto& [territory, id] : ids_) {
            for (const char letter : territory.first) emit(id, static_cast<char>(std::toupper(letter)));
        }
    };
    const auto list_zones = [&](auto emit) {
        for (const auto& [territory, id] : ids_) {
            for (const std::size_t zone : territory.second) {
                if (zone != territory.second.front()) emit(id, Territories::kSeparator);
                const std::string_view name = zones_.all()[zone].tags()["name"];
                for (const char letter : name.empty() ? "low-emission zone" : name)
                    emit(id, letter == Territories::kSeparator ? ' ' : letter);
            }
        }
    };
    return {Lists<char, TerritoryId>::group(ids_.size(), list_countries),
            Lists<char, TerritoryId>::group(ids_.size(), list_zones), std::move(of_edge_).finish()};
}

}  // namespace chemin
