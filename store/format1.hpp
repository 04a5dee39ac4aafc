#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace chemin {

/// The name under which format 1 has a section. All its arrays are plain, which searches read as well as packed ones.
/// So a file of that format is mapped as it is, and nothing but these names has to be converted.
inline std::string name_in_format_1(std::string name) {
    // Each profile had its own points, edge by edge. So one array told where an edge's points and its offsets start.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kRenamed{{
        {"/roads/points", "/roads/points/items"},
        {"/roads/first_point", "/roads/points/first"},
        {"/roads/offsets/first", "/roads/points/first"},
        {"/roads/offsets/items", "/roads/offsets"},
        {"/roads/directed_edge_of", "/roads/course_of"},
    }};
    for (const auto& [now, then] : kRenamed) {
        if (name.ends_with(now)) return name.replace(name.size() - now.size(), now.size(), then);
    }
    return name;
}

}  // namespace chemin
