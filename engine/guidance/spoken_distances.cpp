#include "engine/guidance/spoken_distances.hpp"

#include <map>

#include "engine/options/table.hpp"
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace chemin {

std::span<const SpokenDistance> spoken_distances(std::string_view language, VoiceUnits units) {
    static const auto all = [] {
        std::map<std::pair<std::string_view, VoiceUnits>, std::vector<SpokenDistance>> lists;
        for (const std::string_view line : split(embedded_file("distances.txt").value(), '\n')) {
            const std::vector<std::string_view> cells = split(line, '\t');
            lists[{cells[0], named<VoiceUnits>(option::kVoiceUnits, cells[1]).value()}].push_back(
                {parse_number<double>(cells[2]).value(), cells[3]});
        }
        return lists;
    }();
    return all.at({language, units});
}

VoiceUnits local_units(const Roads& roads, EdgeId edge) {
    const std::string_view country =
        roads.territories ? roads.territories->country(roads.territories->of_edge[edge]) : "";
    if (is_one_of(country, {"US", "LR", "AS", "GU", "MP", "VI"})) return VoiceUnits::imperial;
    return is_one_of(country, {"GB", "GG", "IM", "JE"}) ? VoiceUnits::british_imperial : VoiceUnits::metric;
}

}  // namespace chemin
