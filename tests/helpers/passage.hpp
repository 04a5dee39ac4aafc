#pragma once

#include "tests/helpers/test_map.hpp"

namespace chemin::test {

/// A road and a node in its middle, with a longer street beside them.
struct Passage {
    std::string profile;
    std::string way{};
    std::string node{};
    std::string options{};
    std::vector<std::string> overrides{};
    Coordinate origin = Drawing{}.origin;

    /// How the road serves through traffic: `both`, `forward`, `backward` or `neither`; or `ends` if its tags let a
    /// route only end on it.
    std::string use() const {
        const DrawnMap map{{.picture = "x a m b y\n\n  c   d",
                            .ways{{"xa", ""}, {"amb", way}, {"by", ""}, {"acdb", ""}},
                            .nodes{{'m', node}},
                            .profile = profile,
                            .overrides = overrides,
                            .origin = origin}};
        const std::string asked = "metric=shortest&" + options;
        const bool forward = map.path("xy", asked) == "xamby";
        const bool backward = map.path("yx", asked) == "ybmax";
        if (forward) return backward ? "both" : "forward";
        if (backward) return "backward";
        return node.empty() && map.path("xm", asked) == "xam" ? "ends" : "neither";
    }
};

inline std::string through(const std::string& profile, const std::string& way, const std::string& node = {}) {
    return Passage{profile, way, node}.use();
}

}  // namespace chemin::test
