#include <fmt/core.h>

#include "formats/json/json.hpp"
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
