#include "import/tags/charges.hpp"

#include "tests/helpers/check.hpp"

namespace chemin::test {
namespace {

std::variant<Charge, NoCharge> charge_in(const std::string& country, const std::string& currency,
                                         const std::string& value, const std::string& profile = "car") {
    return parse_charge(value, {country}, load_profile(profile, std::vector{"currency=" + currency}));
}

double toll_of(const DrawnMap& map, const char* marks) { return map.route(marks)["price"]["toll"].number(); }

}  // namespace

TEST_CASE("a price is read as mappers write it") {
    const auto [country, currency, value, amount] = GENERATE(table<std::string, std::string, std::string, double>({
        {"pt", "EUR", "0,90 €", 0.9},
        {"pt", "EUR", "€1.20", 1.2},
        {"pt", "EUR", "1.20", 1.2},
        {"fr", "EUR", "2€50", 2.5},
        {"de", "EUR", "5,- Euro", 5},
        {"de", "EUR", "EUR 3.10/motorcar; EUR 9/hgv", 3.1},
        {"de", "EUR", "7 EUR/hgv; 9 EUR/bus; 2.50 EUR", 2.5},
        {"de", "EUR", "truck: 7 €, car: 2 €", 2},
        {"ch", "EUR", "30 CHF; 31 EUR", 31},
        {"us", "USD", "$4.00", 4},
        {"ca", "CAD", "$4.00", 4},
        {"br", "BRL", "R$ 12,40", 12.4},
        {"gb", "GBP", "£2.50 (car)", 2.5},
        {"jp", "JPY", "1,320円", 1320},
        {"id", "IDR", "Rp 10.500", 10500},
        {"ar", "ARS", "1.500 ARS", 1500},
        {"ar", "ARS", "$ 1.500,50", 1500.5},
        {"vn", "VND", "1.250.000 VND", 1250000},
        {"tn", "TND", "1,400 TND", 1.4},
        {"tn", "TND", "1.400", 1.4},
        {"kw", "KWD", "0,250 KD", 0.25},
    }));
    CAPTURE(country, value);
    CHECK(std::get<Charge>(charge_in(country, currency, value)) == Charge{amount});
}

TEST_CASE("a price may be for a vehicle, or by the kilometre") {
    CHECK(std::get<Charge>(charge_in("de", "EUR", "2.50 EUR/motorcar; 7 EUR/hgv", "truck")) == Charge{7});
    CHECK(std::get<Charge>(charge_in("de", "EUR", "2.50 EUR/motorcar; 7 EUR/hgv", "van")) == Charge{2.5});
    CHECK(std::get<Charge>(charge_in("de", "EUR", "0.2 EUR/hgv/km", "truck")) == Charge{0.2, true});
}

TEST_CASE("a price that does not count says why") {
    const auto reason = [](const char* country, const char* currency, const char* value) {
        return std::get<NoCharge>(charge_in(country, currency, value));
    };
    CHECK(reason("de", "EUR", "7 EUR/hgv") == NoCharge::other_vehicle);
    CHECK(reason("ch", "EUR", "5") == NoCharge::other_currency);
    CHECK(reason("ca", "USD", "$4") == NoCharge::other_currency);
    for (const char* value : {"2-5 EUR", "-3 EUR", "40 EUR/year", "ask at the booth", "1e99 EUR", "1.250 EUR/km"}) {
        CAPTURE(value);
        CHECK(reason("de", "EUR", value) == NoCharge::unreadable);
    }
}

TEST_CASE("booths and gantries carry their price in charge or in fee") {
    const auto [node, profile, toll] = GENERATE(table<std::string, std::string, double>({
        {"highway=toll_gantry | fee=0,90 €", "car", 0.9},
        {"barrier=toll_booth | fee=yes | charge=1.5 EUR", "car", 1.5},
        {"barrier=toll_booth | charge:motorcar=2 EUR | charge:hgv=6 EUR", "truck", 6},
        {"barrier=toll_booth | toll:hgv=yes | charge=6 EUR", "car", 0},
        {"amenity=parking | fee=3 EUR", "car", 0},
    }));
    CAPTURE(node);
    const DrawnMap map{{.picture = "a m b", .ways{{"amb", ""}}, .nodes{{'m', node}}, .profile = profile}};
    CHECK(toll_of(map, "ab") == toll);
}

TEST_CASE("a charge on ways is paid once, however they are split") {
    const std::string tags = "toll=yes | charge=6 EUR";
    const DrawnMap map{{.picture = "x a b   c d y\n    e",
                        .ways{{"xa", ""}, {"ab", tags}, {"cb", tags}, {"cd", tags}, {"dy", ""}, {"be", ""}},
                        .step = 1000}};
    CHECK(toll_of(map, "xy") == 6);
    CHECK(toll_of(map, "yx") == 6);
    CHECK(toll_of(map, "xe") == near(1.5, 0.01));
}

TEST_CASE("a charge may be by the kilometre, in one direction, or on both a way and its booth") {
    const auto road = [](const std::string& way, const std::string& node = {}) {
        return Drawing{.picture = "a m b", .ways{{"amb", way}}, .nodes{{'m', node}}, .step = 1000};
    };
    CHECK(toll_of(DrawnMap{road("charge=0.5 EUR/km")}, "ab") == near(1, 0.001));
    const DrawnMap one_direction{road("charge:forward=3 EUR")};
    CHECK(toll_of(one_direction, "ab") == 3);
    CHECK(toll_of(one_direction, "ba") == 0);
    CHECK(toll_of(DrawnMap{road("toll=yes | charge=3 EUR", "barrier=toll_booth | charge=3 EUR")}, "ab") == 3);
}

TEST_CASE("a price that cannot be read is counted, and the road is priced by the kilometre") {
    const DrawnMap map{{.picture = "a b", .ways{{"ab", "toll=yes | charge=a few coins"}}, .step = 1000}};
    CHECK_THAT(map.summary(), Contains("1  charge not understood"));
    CHECK(toll_of(map, "ab") == near(0.09, 0.001));
}

}  // namespace chemin::test
