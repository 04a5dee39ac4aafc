#include "import/profile.hpp"

#include "support/embedded.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {
namespace {

Profile edited_car(const std::string& old_text, const std::string& new_text) {
    std::string text{embedded_file("car.toml").value()};
    text.replace(text.find(old_text), old_text.size(), new_text);
    return load_profile(Scratch{}.write("mine.toml", text));
}

}  // namespace

TEST_CASE("a profile can be copied and edited") {
    CHECK(edited_car("fuel_price = 1.75", "fuel_price = 2").vehicle.tariff.fuel_price == 2);
    CHECK(edited_car("# A private car", "\xef\xbb\xbf#\r\n#").name == "car");
}

TEST_CASE("a wrong profile is refused with its line") {
    CHECK_THROWS_WITH(edited_car("\n\nname", "\ncolour = 3\nname"),
                      Contains("mine.toml, line 3") && Contains("colour"));
    CHECK_THROWS_WITH(edited_car("\"local\"", "\"middle\""), Contains("line 6") && Contains("left"));
    CHECK_THROWS_WITH(edited_car("speed = 100", "speed = -1"), Contains("line") && Contains("must be a number"));
    CHECK_THROWS_WITH(edited_car("name = \"car\"", "name = car"), Contains("line 4"));
    CHECK_THROWS_WITH(edited_car("speed = 100", "speed = 200"), Contains("top_speed"));
    CHECK_THROWS_WITH(load_profile("rocket"), Contains("neither car"));
}

TEST_CASE("a profile says only where it differs from the one that it extends") {
    const Scratch scratch;
    scratch.write("fleet.toml", "extends = 'van'\nname = 'fleet'\nheight = 2.9\n[barriers]\nblocking = ['gate']\n");
    const Profile own =
        load_profile(scratch.write("slow.toml", "extends = 'fleet.toml'\n[highways]\nmotorway = { top_speed = 90 }\n"));
    const Profile van = load_profile("van");
    CHECK(own.name == "fleet");
    CHECK(own.size[Dimension::height] == 2.9);
    CHECK(own.size[Dimension::weight] == 3.5);
    CHECK(van.size[Dimension::height] == 2.6);
    CHECK(own.highways.at("motorway").speed == 90);
    CHECK(own.highways.at("primary").speed == van.highways.at("primary").speed);
    CHECK(!own.passes_barrier.at("gate"));
    CHECK(own.passes_barrier.at("lift_gate"));

    CHECK_THROWS_WITH(load_profile(scratch.write("a.toml", "extends = 'a.toml'")), Contains("circle"));
    CHECK_THROWS_WITH(load_profile(scratch.write("b.toml", "extends = 'lorry'")), Contains("there is no"));
    scratch.write("base.toml", "extends = 'car'\n\nheight = 'tall'");
    CHECK_THROWS_WITH(load_profile(scratch.write("c.toml", "extends = 'base.toml'")), Contains("base.toml, line 3"));
}

TEST_CASE("an unknown word gets a warning with the nearest known one") {
    for (const char* name : {"car", "van", "truck", "bike", "foot"}) CHECK(load_profile(name).warnings.empty());
    const Scratch scratch;
    const std::string profile = scratch.write("mine.toml",
                                              "extends = 'car'\nmodes = ['motorcra', 'vehicle']\n"
                                              "highways.residental.speed = 20\nsurfaces.gravle = 9\n");
    const std::string extract = CHEMIN_SOURCE_DIR "/tests/formats/roads.osm";
    const Outcome outcome = run({"import", extract, "-o", scratch.path("map"), "--profile", profile});
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.err, Contains("line 2") && Contains("nearest is 'motorcar'") &&
                                Contains("nearest is 'residential'") && Contains("nearest is 'gravel'"));
}

TEST_CASE("settings can be overridden") {
    const std::vector<std::string> overrides{"currency=USD", "highways.service.speed=9"};
    const Profile profile = load_profile("truck", overrides);
    CHECK(profile.vehicle.currency() == "USD");
    CHECK(profile.highways.at("service").speed == 9);
    CHECK(profile.highways.at("service").top_speed == load_profile("truck").highways.at("service").top_speed);
    CHECK_THROWS_WITH(load_profile("car", std::vector<std::string>{"wings=2"}), Contains("wings"));
}

}  // namespace chemin::test
