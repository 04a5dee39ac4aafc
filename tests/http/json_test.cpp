#include <fmt/core.h>

#include "formats/json/json.hpp"
#include "formats/polyline.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"

namespace chemin::test {
namespace {

template <int Decimals>
void check_fixed(std::int64_t count) {
    std::string expected = fmt::format("{:.{}f}", static_cast<double>(count) / std::pow(10, Decimals), Decimals);
    expected.erase(expected.find_last_not_of('0') + 1);
    if (expected.ends_with('.')) expected.pop_back();
    std::array<char, kFixedWidth> text{};
    REQUIRE(std::string(text.data(), write_fixed<Decimals>(text.data(), count)) == expected);
}

}  // namespace

TEST_CASE("numbers are written as fmt writes them") {
    Dice dice{1};
    for (int i = 0; i < 3000; ++i) {
        const auto count = i < 200
                               ? 99'999'900 * (i % 2) + i
                               : static_cast<std::int64_t>(std::pow(10, dice.between(0, 12))) * (i % 7 == 0 ? -1 : 1);
        check_fixed<1>(count);
        check_fixed<2>(count * 10);
        check_fixed<7>(count);
    }
}

TEST_CASE("looked-up numbers equal computed ones") {
    const auto check = []<int Decimals>(const FixedSpeller<Decimals>& speller) {
        std::array<char, kFixedWidth> text{};
        // A prime step meets every head and every tail, and goes past both ends of the tables.
        for (std::int64_t count = -2000; count < 10'100'000; count += count < 2000 ? 1 : 997) {
            const std::string expected{text.data(), write_fixed<Decimals>(text.data(), count)};
            text.fill('?');
            REQUIRE(std::string(text.data(), speller.write(text.data(), count)) == expected);
        }
    };
    check(FixedSpeller<1>{});
    check(FixedSpeller<2>{});
}

TEST_CASE("a polyline reads back as its points, whatever the size of its steps") {
    const int decimals = GENERATE(5, 6);
    Dice dice{2};
    std::vector<Coordinate> line(3000);
    for (Coordinate& place : line) {
        const double reach = std::pow(10, dice.between(-6, 1.9));
        place = Coordinate::degrees(2 * dice.between(-reach, reach), dice.between(-reach, reach));
    }
    std::string text(line.size() * kPolylineBytesPerPoint, ' ');
    text.resize(write_polyline(text.data(), places_of(line), decimals) - text.data());
    CHECK_THAT(text, Contains("\\\\"));
    const std::vector<Vector> read = read_polyline(Reply{"[\"" + text + "\"]"}[0].text(), decimals).value();
    REQUIRE(read.size() == line.size());
    for (std::size_t i = 0; i < line.size(); ++i) {
        REQUIRE(read[i].x == near(line[i].lon(), 0.501 * std::pow(10, -decimals)));
        REQUIRE(read[i].y == near(line[i].lat(), 0.501 * std::pow(10, -decimals)));
    }
}

TEST_CASE("whatever it is given, the writer makes valid JSON") {
    Buffer body;
    Json json{body};
    json.array([&] {
        json.value(std::nan(""));
        json.value(Rounded<2>{std::numeric_limits<double>::infinity()});
        json.value("a\xff\"\n");
    });
    CHECK(text_of(body) == "[null,null,\"a\ufffd\\\"\\n\"]");
}

}  // namespace chemin::test
