#pragma once

#include <optional>
#include <vector>

#include "graph/background.hpp"
#include "graph/gazetteer1.hpp"
#include "graph/network.hpp"
#include "graph/timetable.hpp"

namespace chemin {

/// The content of a map file.
struct Map {
    std::vector<Network> networks;
    std::optional<Gazetteer> gazetteer{};
    std::optional<Background> background{};
    std::optional<transit::Timetable> timetable{};
    std::optional<Gazetteer1> gazetteer1{};  ///< Only in the place of `gazetteer`.

    static void fields(auto& self, auto visit) {
        visit("networks", self.networks);
        visit("gazetteer1", self.gazetteer1);
        visit("gazetteer2", self.gazetteer);
        visit("background1", self.background);
        visit("timetable1", self.timetable);
    }
};

}  // namespace chemin
