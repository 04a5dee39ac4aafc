#pragma once

#include "tests/helpers/test_map.hpp"

namespace chemin::test {

/// The maneuvers of a route's first leg.
inline std::string said(const DrawnMap& map, const char* marks) {
    std::string words;
    for (const Reply& step : map.route(marks, "steps=true")["legs"][0]["steps"].items()) {
        const Reply maneuver = step["maneuver"];
        words += ", " + maneuver["type"].text();
        if (maneuver.has("modifier")) words += ' ' + maneuver["modifier"].text();
        if (maneuver.has("exit")) words += ' ' + maneuver["exit"].json();
    }
    return words.substr(2);
}

/// The same without the departure and the arrival.
inline std::string told(const DrawnMap& map, const char* marks) {
    const std::string all = said(map, marks);
    const std::size_t first = all.find(", ") + 2;
    return all.substr(first, std::max(all.rfind(", "), first) - first);
}

}  // namespace chemin::test
