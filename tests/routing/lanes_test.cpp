#include "tests/helpers/check.hpp"

namespace chemin::test {
namespace {

/// The lanes at each junction that has any: the first letter of each arrow, in capitals on a valid lane.
std::string lanes_on(const DrawnMap& map, const char* marks) {
    std::string text;
    for (const Reply& step : map.route(marks, "steps=true")["legs"][0]["steps"].items()) {
        for (const Reply& intersection : step["intersections"].items()) {
            if (!intersection.has("lanes")) continue;
            text += text.empty() ? "" : " ";
            for (const Reply& lane : intersection["lanes"].items()) {
                for (const Reply& arrow : lane["indications"].items())
                    text += static_cast<char>(arrow.text().front() - (lane["valid"].json() == "true" ? 'a' - 'A' : 0));
                text += '|';
            }
            text.pop_back();
        }
    }
    return text;
}

}  // namespace

TEST_CASE("the valid lanes are the open ones whose arrows are for the turn") {
    const auto [tags, marks, expected] = GENERATE(table<std::string, std::string, std::string>({
        {"oneway=yes | turn:lanes=left|through;right", "se", "l|SR"},
        {"oneway=yes | turn:lanes=left|||", "se", "l|n|n|N"},
        {"oneway=yes | turn:lanes=left|||", "sn", "l|N|N|N"},
        {"oneway=yes | turn:lanes=through|through", "sw", "S|s"},
        {"oneway=yes | turn:lanes=through|through | motor_vehicle:lanes=yes|no", "sn", "S|s"},
        {"oneway=yes | turn:lanes=through|through | bus:lanes=|designated", "sn", "S|s"},
        {"oneway=yes | turn:lanes=through|right | bus:lanes=|designated", "se", "s|R"},
        {"oneway=yes | turn:lanes=left|| | bicycle:lanes=||designated", "se", "l|N|n"},
        {"turn:lanes:both_ways=left | turn:lanes:forward=through;right", "sw", "L|sr"},
        {"turn:lanes:both_ways=left | lanes:forward=2", "sn", "l|N|N"},
        {"turn:lanes:backward=left|right", "sw", ""},
    }));
    CAPTURE(tags, marks);
    CHECK(lanes_on(DrawnMap{{"  n\nw j e\n  s", {{"sj", tags}, {"jn", ""}, {"wje", ""}}}}, marks.c_str()) == expected);
}

TEST_CASE("arrows outlast a split of the way just before the junction") {
    const auto split = [](double metres) {
        return lanes_on(DrawnMap{{.picture = "  n\nw j\n  b\n  s",
                                  .ways{{"sb", "turn:lanes:forward=left|through"}, {"bjn", ""}, {"jw", ""}},
                                  .step = metres}},
                        "sw");
    };
    CHECK(split(20) == "L|s");
    CHECK(split(200).empty());
}

TEST_CASE("a U-turn over a divided road starts from the innermost lane") {
    const DrawnMap map{{.picture = "a   b   c\nf   e   d",
                        .ways{{"cba", "oneway=yes"},
                              {"fe", "oneway=yes | turn:lanes=left|left|through"},
                              {"ed", "oneway=yes"},
                              {"be", ""}},
                        .step = 15}};
    CHECK(lanes_on(map, "fa") == "L|l|s");
}

TEST_CASE("where turns follow closely, the valid lanes also serve the next") {
    const auto two_turns = [](double metres, const char* marks) {
        return lanes_on(DrawnMap{{.picture = "a b x\nw c e",
                                  .ways{{"ab", "turn:lanes:forward=through|right|right"},
                                        {"bx", ""},
                                        {"bc", "turn:lanes:forward=left|right"},
                                        {"wce", "name=A"}},
                                  .step = metres}},
                        marks);
    };
    CHECK(two_turns(80, "ae") == "s|R|r L|r");
    CHECK(two_turns(80, "aw") == "s|r|R l|R");
    CHECK(two_turns(800, "aw") == "s|R|R l|R");
}

}  // namespace chemin::test
