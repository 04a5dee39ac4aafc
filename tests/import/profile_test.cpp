#include "import/profile.hpp"

#include "support/embedded.hpp"
#include "tests/helpers/check.hpp"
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
    CHECK_THROWS_WITH(edited_car("\"right\"", "\"middle\""), Contains("line 6") && Contains("left"));
    CHECK_THROWS_WITH(edited_car("speed = 100", "speed = -1"), Contains("line") && Contains("must be a number"));
    CHECK_THROWS_WITH(edited_car("\"car\"", "car"), Contains("line 4"));
    CHECK_THROWS_WITH(edited_car("speed = 100", "speed = 200"), Contains("top_speed"));
    CHECK_THROWS_WITH(load_profile("rocket"), Contains("neither car"));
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
