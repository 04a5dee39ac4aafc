#include "engine/engine.hpp"
#include "routing/geocoding/geocoder.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {
namespace {

/// Wendford has a border but no node, Asterby only its addresses, and both have a Mill Road.
const Drawing kPostalTowns{
    .picture = R"(
 A                 B
   a   b   c   d                                                                  w   x
   e f g h     i                                                                  y
   j   k   l   m
   n       o   p q
   r   s   t   u v
 D                 C
)",
    .ways{{"ab", "name=Mill Road"},
          {"bcd", "name=Mill Road | highway=primary | ref=B4591"},
          {"bk", "name=Saint Paul's Street | name:cy=Stryd Sant Paul"},
          {"jkl", "name=Müllerstraße"},
          {"lm", "name=9th Avenue"},
          {"rs", "name=Rue des Lilas"},
          {"no", "untagged=yes | addr:interpolation=odd"},
          {"wx", "name=Mill Road"},
          {"ABCDA", "untagged=yes | boundary=administrative | admin_level=8 | name=Wendford"}},
    .nodes{{'e', "addr:street=Mill Road | addr:housenumber=12 | addr:postcode=NP20 4AB"},
           {'f', "addr:street=Mill Road | addr:housenumber=20-24"},
           {'g', "addr:street=Saint Paul's Street | addr:housenumber=3 | addr:postcode=FGR"},
           {'h', "addr:street=Müllerstraße | addr:housenumber=7 | addr:postcode=52062"},
           {'i', "shop=bakery | name=Crust & Crumb"},
           {'n', "addr:street=Rue des Lilas | addr:housenumber=1"},
           {'o', "addr:street=Rue des Lilas | addr:housenumber=9"},
           {'p', "addr:street=Rue des Lilas | addr:housenumber=60 bis"},
           {'q', "addr:street=Rue des Lilas | addr:housenumber=60"},
           {'v', "addr:housenumber=44"},
           {'y', "addr:street=Mill Road | addr:housenumber=12 | addr:city=Asterby | addr:postcode=NP10 8XY"}},
    .relations{{"street=rs house=v", "type=associatedStreet | name=Rue des Lilas"}},
    .origin = Coordinate::degrees(-3, 51.6)};

std::vector<api::NamedPlace> places_for(const TestMap& map, const std::string& text, api::SearchOptions options = {}) {
    return Transaction{map.engine()}.search({std::move(options), text}).features;
}

}  // namespace

TEST_CASE("an address is found as people write it") {
    const DrawnMap map{kPostalTowns};
    const std::vector<std::pair<const char*, const char*>> cases{
        {"12 Mill Road, Wendford", "e"},
        {"12 Mill Road, Asterby", "y"},
        {"Mill Rd 12 NP10 8XY", "y"},
        {"np204ab 12 mill road", "e"},
        {"Flat 3, 12 Mill Road, Wendford, NP20 4AB, United Kingdom", "e"},
        {"UK, Asterby, Mill Road, 12", "y"},
        {"١٢ Mill Road, Wendford", "e"},
        {"12 Millroad, Wendford", "e"},
        {"22 Mill Road", "f"},
        {"20-24 Mill Road", "f"},
        {"3 St Pauls St", "g"},
        {"St Paul's Street 3, FGR Wendford", "g"},
        {"60 rue des Lilas, VLT 1117 Wendford", "q"},
        {"Muellerstrasse 7, 52062 Wendford", "h"},
        {"Müller Straße 7", "h"},
        {"Mülerstraße 7", "h"},
        {"60 bis rue des Lilas", "p"},
        {"60 rue des Lilas", "q"},
        {"44 rue des Lilas", "v"},
        {"Crust and Crumb", "i"},
        {"Mill Road & St Paul's Street", "b"},
        {"corner of Müllerstraße and Saint Paul's Street, Wendford", "k"},
        {"NP10 8XY", "y"}};
    for (const auto& [text, mark] : cases) {
        const std::vector<api::NamedPlace> found = places_for(map, text);
        INFO(text);
        REQUIRE(!found.empty());
        CHECK(found[0].location == map.places(mark)[0].place());
        CHECK(found[0].confidence >= 0.5);
    }
    CHECK(places_for(map, "12 mill road wendford").at(0).label == "12 Mill Road, Wendford NP20 4AB, United Kingdom");
    CHECK(places_for(map, "B4591").at(0).name == "Mill Road");
    CHECK(places_for(map, "Wendford, United Kingdom").at(0).name == "Wendford");
    const Coordinate fifth = Coordinate::of(places_for(map, "5 rue des lilas").at(0).location);
    CHECK(metres_between(fifth, interpolate(map.places("n")[0], map.places("o")[0], 0.5)) < 1);
}

TEST_CASE("coordinates are a place, in either order if only one is on the map") {
    const DrawnMap map{kPostalTowns};
    for (const char* text : {"-3,51.5", "51.5, -3.0", "51°30'N 3°W"}) {
        CAPTURE(text);
        CHECK(places_for(map, text).at(0).location == api::Place{-3, 51.5});
    }
}

TEST_CASE("a guess says so, and is no best match") {
    const DrawnMap map{kPostalTowns};
    for (const char* text :
         {"6th Avenue", "12 Upper Mill Road, Wendford", "12 Mill Road East, Wendford", "Mill Road West 12, Wendford",
          "Flat 2, Wendford", "12 Mill Road", "12 Hill Road, Wendford", "3 Paul Street Lane, Wendford",
          "7 Müllerstraße, Asterby", "12 Zimtav Road, NP20 4AB Wendford"}) {
        CAPTURE(text);
        for (const api::NamedPlace& place : places_for(map, text)) CHECK(place.confidence < 0.5);
        CHECK(Transaction{map.engine()}.best_match(text).doubt);
    }
    CHECK_THAT(Transaction{map.engine()}.best_match("12 Mill Road").doubt.value().what(),
               Contains("12 Mill Road, Wendford") && Contains("12 Mill Road, Asterby"));
}

TEST_CASE("a search keeps to its box and its kind, and names places in a language") {
    const DrawnMap map{kPostalTowns};
    const Reply east = map.get("/search/v1?q=12+mill+road&bbox=-2.96,51,-2,52")["features"];
    for (const Reply& place : east.items()) CHECK(place["properties"]["town"].text() == "Asterby");
    CHECK(east[0]["properties"]["confidence"].number() == 1);
    CHECK(map.get("/search/v1?q=mill&bbox=1,2,3")["code"].text() == "InvalidValue");
    CHECK(places_for(map, "", {.limit = 100, .kind = "address"}).size() == 13);
    CHECK(places_for(map, "saint paul", {.language = "cy-GB"}).at(0).name == "Stryd Sant Paul");
    CHECK(places_for(map, "saint paul", {.language = "fr"}).at(0).name == "Saint Paul's Street");
}

TEST_CASE("a reverse search gives the nearest address or, failing that, the nearest street or place") {
    const DrawnMap map{kPostalTowns};
    const auto at = [&](const char* mark, const std::string& options = {}) {
        return map.get("/reverse/v1/" + spell(map.places(mark)) + options)["features"];
    };
    CHECK(at("y").items().size() == 1);
    CHECK(at("y")[0]["properties"]["label"].text() == "12 Mill Road, Asterby NP10 8XY, United Kingdom");
    CHECK(at("x")[0]["properties"]["label"].text() == "Mill Road, Asterby, United Kingdom");
    CHECK(at("i")[0]["properties"]["name"].text() == "Crust & Crumb");
    CHECK(at("e", "?kind=bakery")[0]["properties"]["distance"].number() == near(600, 2));
    CHECK(map.get("/reverse/v1/20,20")["features"].items().empty());
    CHECK_THAT(map.get("/reverse/v1/-3,51.6?q=mill")["message"].text(), Contains("no option 'q'"));
    CHECK(map.get("/reverse/v1/-3,151")["code"].text() != "Ok");
}

}  // namespace chemin::test
