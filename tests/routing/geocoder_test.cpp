#include "routing/geocoding/geocoder.hpp"

#include <set>

#include "engine/engine.hpp"
#include "routing/geocoding/word_matches.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/helpers/osm_text.hpp"

namespace chemin::test {
namespace {

/// Two towns, 9 km apart, each with a street of the same name.
const Drawing kTwoTowns{.picture = R"(
 a b c d                                                                                    k l
   e   f                                                                                    m
 t gh    p q                                                                                u
 r s
)",
                        .ways{{"ab", "name=Rua de Santa Catarina"},
                              {"bc", "name=Rua de Santa Catarina | highway=pedestrian"},
                              {"cd", "name=Rua Santa Catarina"},
                              {"be", "name=Triq il-Ħamrun | name:en=Hamrun Road | name:etymology=Nonsense"},
                              {"kl", "name=Rua de Santa Catarina"},
                              {"km", "name=Valletta Road | highway=primary"}},
                        .nodes{{'t', "place=city | name=Valletta"},
                               {'u', "place=village | name=Ħaż-Żabbar"},
                               {'g', "highway=bus_stop | name=Valletta"},
                               {'h', "highway=bus_stop | name=Valletta"},
                               {'f', "addr:street=Rua Santa Catarina | addr:housenumber=12A;14"},
                               {'p', "amenity=hospital | name=Mater Dei | alt_name=St Luke’s"},
                               {'q', "addr:street=Unmapped Lane | addr:housenumber=3"},
                               {'r', "amenity=hospital | name=Łódź <Clinic>"},
                               {'s', "power=pole | name=Mater Pole"}},
                        .step = 200};

struct Search {
    std::string text{};
    std::optional<Coordinate> near{};
    std::size_t limit = 5;
    std::string kind{};
};

std::vector<api::NamedPlace> search(const Engine& engine, const Search& asked) {
    SearchRequest request{{{}, asked.limit, asked.kind}, asked.text};
    if (asked.near) request.near = asked.near->place();
    return Transaction{engine}.search(request).features;
}

/// Each as `name/kind/town`, with ` | ` between two.
std::string found_by(const TestMap& map, const Search& request) {
    std::string all;
    for (const api::NamedPlace& place : search(map.engine(), request))
        all += (all.empty() ? "" : " | ") + place.name + '/' + place.kind + '/' + place.town;
    return all;
}

/// With a swap of two neighbours as one edit.
bool is_within_one_edit(std::string_view a, std::string_view b) {
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    const auto after = [&](std::string_view text, std::size_t count) {
        return text.substr(std::min(common + count, text.size()));
    };
    const bool is_swapped = a.size() == b.size() && common + 1 < a.size() && a[common] == b[common + 1] &&
                            a[common + 1] == b[common] && after(a, 2) == after(b, 2);
    return is_swapped || after(a, 1) == after(b, 1) || after(a, 1) == after(b, 0) || after(a, 0) == after(b, 1);
}

Likeness plain_likeness(std::string_view typed, std::string_view word) {
    if (word.starts_with(typed)) return word == typed ? Likeness::whole : Likeness::beginning;
    if (typed.size() > 1 && is_within_one_edit(typed, word)) return Likeness::misspelt;
    for (std::size_t size = 1; typed.size() > 3 && size < word.size(); ++size) {
        if (is_within_one_edit(typed, word.substr(0, size))) return Likeness::misspelt_beginning;
    }
    return Likeness::none;
}

}  // namespace

TEST_CASE("names are found without case and accents, by beginnings, in any order, with one wrong letter") {
    const DrawnMap map{kTwoTowns};
    for (const char* text : {"zabbar", "HAZ-ZABBAR", "żab ħa", "zabar", "zabbra", "zbbar haz", "sabba"}) {
        CAPTURE(text);
        CHECK(found_by(map, {text, {}, 1}) == "Ħaż-Żabbar/village/");
    }
    CHECK(found_by(map, {"sr lukes"}) == "Mater Dei/hospital/Valletta");
    CHECK(found_by(map, {"lodz"}) == "Łódź <Clinic>/hospital/Valletta");
    CHECK(found_by(map, {"hamrun road"}) == "Triq il-Ħamrun/street/Valletta");
    for (const char* text : {"zubbur", "hiz zabar", "abbarz", "nonsense", "pole", "", " ,- "}) {
        CAPTURE(text);
        CHECK(found_by(map, {text}).empty());
    }
}

TEST_CASE("a city comes before what is named after it, and two stops at one place are one") {
    const DrawnMap map{kTwoTowns};
    CHECK(found_by(map, {"valletta"}) ==
          "Valletta/city/ | Valletta Road/street/Ħaż-Żabbar | Valletta/bus_stop/Valletta");
    CHECK(found_by(map, {.text = "valletta", .kind = "Street"}) == "Valletta Road/street/Ħaż-Żabbar");
    CHECK(found_by(map, {.near = map.places("r")[0], .kind = "hospital"}) ==
          "Łódź <Clinic>/hospital/Valletta | Mater Dei/hospital/Valletta");
}

TEST_CASE("a street is found once in each town, and a town or a nearby place chooses") {
    const DrawnMap map{kTwoTowns};
    const std::string in_city = "Rua de Santa Catarina/street/Valletta";
    const std::string in_village = "Rua de Santa Catarina/street/Ħaż-Żabbar";
    CHECK(found_by(map, {"rua santa catarina"}) == in_city + " | " + in_village);
    CHECK(found_by(map, {"rua da santa catarina", map.places("u")[0]}) == in_village + " | " + in_city);
    CHECK(found_by(map, {"Santa Catarina, Zabbar"}) == in_village);
    CHECK(search(map.engine(), {"santa catarina"}).front().location == map.places("c")[0].place());
}

TEST_CASE("an address is found under its street, which stands in for a number that is not mapped") {
    const DrawnMap map{kTwoTowns};
    for (const char* text : {"rua santa catarina 12a", "12 A santa cat", "catarina 12A valletta"}) {
        CAPTURE(text);
        CHECK(found_by(map, {text, {}, 1}) == "Rua de Santa Catarina 12A/address/Valletta");
    }
    CHECK(search(map.engine(), {"catarina 14"}).front().location == map.places("f")[0].place());
    CHECK(found_by(map, {"catarina 99", {}, 1}) == "Rua de Santa Catarina/street/Valletta");
    CHECK(found_by(map, {"3 unmapped lane", {}, 1}) == "Unmapped Lane 3/address/Valletta");
}

TEST_CASE("areas stand at their middle, and an editor's changes count in either order") {
    const auto at = [](double x, double y) { return Coordinate::degrees(8 + x / 1000, 48 + y / 1000); };
    const std::string base = osm_file(
        osm_node(1, at(0, 0)) + osm_node(2, at(4, 0)) + osm_node(3, at(4, 2)) + osm_node(4, at(0, 2)) +
        osm_node(5, at(9, 9), "shop=bakery | name=Old Crust") + osm_node(6, at(8, 8), "shop=books | name=Old Pages") +
        osm_way(1, {1, 2}, "name=Old Road") + osm_way(2, {1, 2, 3, 4, 1}, "untagged=yes") +
        osm_relation(1, {{"way", 2, "outer"}}, "type=multipolygon | leisure=park | name=Old Park"));
    const std::string edit = osm_file(osm_node(5, at(9, 9), "shop=bakery", R"(action="modify")") +
                                      osm_node(6, at(8, 8), "", R"(action="delete")") +
                                      osm_way(1, {1, 2}, "name=New Road", R"(action="modify")"));
    for (const std::vector<std::string>& files : {std::vector{base, edit}, std::vector{edit, base}}) {
        const TestMap map{files};
        CHECK(found_by(map, {"old"}) == "Old Park/park/");
        CHECK(search(map.engine(), {"old"}).front().location == at(2, 1).place());
        CHECK(found_by(map, {"road"}) == "New Road/street/");
    }
}

TEST_CASE("the words that fit a typed one are those that a plain comparison finds") {
    Dice dice{1};
    const auto random_word = [&] {
        std::string word(1 + dice.below(6), ' ');
        for (char& letter : word) letter = "abcn"[dice.below(4)];
        return word;
    };
    std::string nodes = osm_node(1, {}) + osm_node(2, {1000, 0});
    for (long id = 3; id < 400; ++id) nodes += osm_node(id, {}, "shop=yes | name=" + random_word());
    const TestMap map{{osm_file(nodes + osm_way(1, {1, 2}))}};
    const Lexicon& lexicon = map.map().gazetteer->lexicon;
    std::set<Likeness> seen;
    for (int round = 0; round < 200; ++round) {
        const std::string typed = random_word();
        std::vector<Likeness> found(lexicon.words.size());
        for (const auto& [first, last, likeness] : match_word(lexicon, typed, true)) {
            for (std::size_t word = first; word < last; ++word) found[word] = std::max(found[word], likeness);
        }
        std::vector<Likeness> expected;
        for (const WordId word : lexicon.words.ids()) expected.push_back(plain_likeness(typed, lexicon.word(word)));
        CAPTURE(typed);
        CHECK(found == expected);
        seen.insert(found.begin(), found.end());
    }
    CHECK(seen.size() == 5);
}

TEST_CASE("/search answers in GeoJSON, and names what is wrong with a request") {
    const DrawnMap map{kTwoTowns};
    const Reply reply = map.get("/search/v1?q=mater+d%C3%A9i&near=8,48&limit=2");
    CHECK(reply["type"].text() == "FeatureCollection");
    CHECK(reply["features"][0]["properties"].json() ==
          R"({"name":"Mater Dei","kind":"hospital","town":"Valletta",)"
          R"("label":"Mater Dei, Valletta, Deutschland","country":"Deutschland","confidence":1})");
    CHECK(reply["features"][0]["geometry"]["coordinates"][0].number() == near(map.places("p")[0].lon(), 1e-7));
    CHECK(map.send("POST", "/search/v1", R"({"q": "mater déi", "near": [8, 48], "limit": 2})").json() == reply.json());
    CHECK(map.get("/search/v1?q=val&limit=2")["features"].items().size() == 2);
    CHECK_THAT(map.get("/search/v1")["message"].text(), Contains("needs q"));
    CHECK_THAT(map.get("/search/v1?q=a&limit=0")["message"].text(), Contains("limit must be"));
    CHECK_THAT(map.get("/search/v1?q=a&near=here")["message"].text(), Contains("longitude,latitude"));
    CHECK_THAT(map.get("/search/v1?q=a&city=b")["message"].text(), Contains("no option 'city'"));
    CHECK(map.get("/search/v1?q=a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q+r+s+t+u+v+w+x+y+z+1+2+3+4+5")["code"].text() ==
          "TooBig");
    CHECK_THROWS_WITH(search(Engine{Snapshot::of({map.map().networks})}, {"valletta"}), Contains("import it again"));
}

}  // namespace chemin::test
