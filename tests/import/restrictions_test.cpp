#include "tests/helpers/check.hpp"

namespace chemin::test {
namespace {

DrawnMap crossing(const std::string& members, const std::string& tags, const std::string& profile = "car") {
    return DrawnMap{{.picture = "  n p\nw x e\n  s",
                     .ways{{"wx", ""}, {"xe", ""}, {"xn", ""}, {"xs", "oneway=-1"}, {"epn", ""}},
                     .relations{{members, tags}},
                     .profile = profile}};
}

}  // namespace

TEST_CASE("a restriction binds the vehicles that it names") {
    const auto [profile, tags, binds] = GENERATE(table<std::string, std::string, bool>({
        {"car", "restriction=no_left_turn", true},
        {"car", "restriction:motorcar=no_left_turn", true},
        {"car", "restriction:hgv=no_left_turn", false},
        {"car", "restriction=no_left_turn | except=psv;motorcar", false},
        {"car", "restriction:conditional=no_left_turn @ (Mo-Fr 07:00-09:00)", true},
        {"truck", "type=restriction:hgv | restriction=no_left_turn", true},
        {"truck", "restriction:motorcar=no_left_turn", true},
        {"truck", "restriction=no_left_turn | except=motorcar", true},
        {"van", "restriction:hgv=no_left_turn", false},
        {"bike", "restriction=no_left_turn", true},
        {"bike", "restriction=no_left_turn | except=bicycle", false},
        {"foot", "restriction=no_left_turn", false},
    }));
    CAPTURE(profile, tags);
    CHECK(crossing("from=wx via=x to=xn", tags, profile).path("wn") == (binds ? "wxepn" : "wxn"));
}

TEST_CASE("only_* bans the other exits; no_entry and no_exit have several members") {
    CHECK(crossing("from=wx via=x to=xe", "restriction=only_straight_on").path("wn") == "wxepn");
    const DrawnMap no_entry = crossing("from=wx from=xs via=x to=xn", "restriction=no_entry");
    CHECK(no_entry.path("wn") == "wxepn");
    CHECK(no_entry.path("sn") == "sxepn");
    CHECK(crossing("from=xs via=x to=xn to=xe", "restriction=no_exit").path("sn") == "sxwxn");
}

TEST_CASE("restrictions through ways may overlap") {
    const DrawnMap map{{.picture = "a b c d e\n  g   f h",
                        .ways{{"ab", ""}, {"bc", ""}, {"cd", ""}, {"de", ""}, {"df", ""}, {"gb", ""}, {"ehf", ""}},
                        .relations{{"from=ab via=bc via=cd to=df", "restriction=no_right_turn"},
                                   {"from=gb via=cd via=bc to=de", "restriction=no_straight_on"}}}};
    CHECK(map.path("af") == "abcdehf");
    CHECK(map.path("ge") == "gbcdfhe");
    CHECK(map.path("gf") == "gbcdf");
    CHECK(map.path("bf") == "bcdf");
}

TEST_CASE("a restriction without a via binds where its ways meet") {
    CHECK(crossing("from=wx to=xn", "restriction=no_left_turn").path("wn") == "wxepn");
}

TEST_CASE("via ways may form a loop") {
    Drawing drawing{.picture = "  n\na b c\n  e d",
                    .ways{{"ab", "oneway=yes"}, {"bn", ""}, {"bcd", "oneway=yes"}, {"deb", "oneway=yes"}},
                    .relations{{"from=ab via=b to=bn", "restriction=no_left_turn"}}};
    CHECK(DrawnMap{drawing}.path("an") == "abcdebn");
    drawing.relations.emplace_back("from=ab via=bcd via=deb to=bn", "restriction=no_straight_on");
    const DrawnMap map{drawing};
    CHECK(map.path("an") == "abcdebcdebn");
    CHECK(map.path("cn") == "cdebn");
}

TEST_CASE("one turns round where there is room for it") {
    const auto [node, path] = GENERATE(table<std::string, std::string>({{"", "1mbma"},
                                                                        {"highway=mini_roundabout", "1ma"},
                                                                        {"highway=turning_circle", "1ma"},
                                                                        {"highway=turning_loop", "1ma"}}));
    const DrawnMap map{{.picture = "a 1 m   b", .ways{{"amb", ""}}, .nodes{{'m', node}}}};
    CHECK(map.path("1a", "bearings=90,20;") == path);
}

TEST_CASE("the summary tells a broken restriction from one that does not concern the vehicle") {
    const auto [members, tags, reason, is_broken] = GENERATE(table<std::string, std::string, std::string, bool>({
        {"from=wx via=x to=xn", "restriction=no_left_turn", "applied", false},
        {"from=wx via=x to=xn", "restriction:hgv=no_left_turn", "that does not concern this vehicle", false},
        {"from=wx via=x to=xs", "restriction=no_right_turn", "that one-ways enforce already", false},
        {"from=wx via=x to=xs", "restriction=only_right_turn", "that sends traffic against a one-way", true},
        {"from=wx via=x", "restriction=no_left_turn", "without from, via and to", true},
        {"from=wx via=x to=epn", "restriction=no_left_turn", "whose members do not join", true},
        {"from=wx via=x to=xn", "restriction=left", "of an unknown kind", true},
    }));
    CAPTURE(members, tags);
    const std::string summary = crossing(members, tags).summary();
    CHECK_THAT(summary, Contains("1  restriction " + reason));
    CHECK((summary.find("broken") != std::string::npos) == is_broken);
}

}  // namespace chemin::test
