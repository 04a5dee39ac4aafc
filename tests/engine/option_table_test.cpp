#include "engine/options/table.hpp"

#include <fmt/format.h>

#include <map>

#include "engine/engine.hpp"
#include "support/file.hpp"
#include "support/text.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/requests.hpp"
#include "tests/helpers/run.hpp"

// Where these fail, they print the text that the document needs.
namespace chemin::test {
namespace {

template <class Type, class Field>
std::string schema_of(const Type& type, const Field& /*field*/) {
    if constexpr (std::is_same_v<Type, option::Flag>) {
        return std::is_same_v<Field, bool> ? R"({"type":"boolean"})" : R"({"enum":["default","true","false"]})";
    } else if constexpr (std::is_same_v<Type, option::Choice>) {
        std::vector<std::string_view> words;
        std::ranges::copy_if(type.words, std::back_inserter(words), [](std::string_view word) {
            return !is_baseline(named<Algorithm>(kAlgorithmNames, word).value_or(Algorithm::automatic));
        });
        return fmt::format(R"({{"enum":["{}"]}})", fmt::join(words, R"(",")"));
    } else if constexpr (std::is_base_of_v<option::Number, Type>) {
        constexpr bool kIsCount = std::is_same_v<Type, option::Count>;
        if (kIsCount && type.least == 0) return R"({"type":"string"})";
        return fmt::format(R"({{"type":"{}","minimum":{},"maximum":{}}})", kIsCount ? "integer" : "number", type.least,
                           type.most);
    } else {
        return R"({"type":"string"})";
    }
}

using Parameters = std::map<std::string, std::string>;

Parameters parameters_in_table(Service service) {
    Parameters parameters;
    const Request defaults;
    option::for_each(defaults, [&](const option::Row& row, const auto& type, const auto& field) {
        if (!row.services.has(service)) return;
        const std::string json = fmt::format(R"({{"name":"{}","in":"query","description":"{}","schema":{}}})", row.name,
                                             row.help, schema_of(type, field));
        CHECK(parameters.emplace(row.name, Reply{json}.json()).second);
    });
    return parameters;
}

std::string as_flag(std::string_view name) {
    std::string flag = "--" + std::string{name};
    std::ranges::replace(flag, '_', '-');
    return flag;
}

std::string as_roff(std::string_view text) {
    std::string escaped;
    for (const char letter : text) escaped += letter == '-' ? "\\-" : std::string{letter};
    return escaped;
}

}  // namespace

TEST_CASE("openapi.json has exactly the options of the table") {
    const Reply document{read_text(CHEMIN_SOURCE_DIR "/data/openapi.json")};
    for (std::size_t i = 0; i < static_cast<std::size_t>(Service::batch); ++i) {
        const std::string path = fmt::format("/{}/v1/{{profile}}/{{coordinates}}", kServiceNames[i]);
        Parameters documented;
        for (const Reply& reference : document["paths"][path]["get"]["parameters"].items()) {
            const std::string link = reference["$ref"].text();
            const Reply parameter = document["components"]["parameters"][link.substr(link.rfind('/') + 1)];
            if (parameter["in"].text() == "query") documented[parameter["name"].text()] = parameter.json();
        }
        CAPTURE(path);
        for (const auto& [name, json] : parameters_in_table(static_cast<Service>(i))) {
            CHECK(documented[name] == json);
            documented.erase(name);
        }
        CHECK(documented.empty());
    }
    const Reply prices = document["paths"]["/prices/v1/{profile}"]["put"]["requestBody"]["content"]["application/json"];
    api::Prices standing;
    for (const option::Description& known : option::describe({&standing}))
        CHECK(prices["schema"]["properties"].has(std::string{known.row.name}));
}

TEST_CASE("the man page and --help have exactly the options of the table") {
    const std::string page = read_text(CHEMIN_SOURCE_DIR "/packaging/chemin.1");
    const auto section = [&](const std::string& title) {
        const std::size_t start = page.find(".TP\n", page.find(".SH " + title + '\n'));
        return page.substr(start, page.find(".SH ", start) - start);
    };
    const std::string route_help = run({"route", "--help"}).out;
    const std::string batch_help = run({"batch", "--help"}).out;
    std::string of_all;
    std::string of_route;
    const Request defaults;
    option::for_each(defaults, [&](const option::Row& row, const auto& /*type*/, const auto& /*field*/) {
        if (!row.services.has({Service::route, Service::batch})) return;
        const std::string flag = as_flag(row.name);
        const bool is_of_all = row.services.has(Service::batch);
        (is_of_all ? of_all : of_route) += fmt::format(".TP\n.B {}\n{}\n", as_roff(flag), as_roff(row.help));
        CAPTURE(flag);
        CHECK_THAT(route_help, Contains(flag) && Contains(std::string{row.help}));
        CHECK((batch_help.find(flag) != std::string::npos) == is_of_all);
    });
    CHECK(section("REQUEST OPTIONS") == of_all);
    CHECK(section("OPTIONS OF ROUTE") == of_route);
}

TEST_CASE("the engine itself refuses what the table does not allow") {
    const DrawnMap map{{"a b", {{"ab", ""}}}};
    const auto route = [&](const Request& request) { best_route(map.engine(), map.places("ab"), request); };
    CHECK_NOTHROW(route({}));
    CHECK_THROWS_WITH(route({.fuel_price = -1}), Contains("fuel_price must be a number from 0"));
    CHECK_THROWS_WITH(route({.inflate = std::nan("")}), Contains("inflate must be a number from 1"));
    CHECK_THROWS_WITH(route({.radiuses{5.0, 5.0, 5.0}}), Contains("Number of elements in radiuses (3)"));
    CHECK_THROWS_WITH(route({.radiuses{5.0, -5.0}}), Contains("An element of radiuses"));
    CHECK_THROWS_WITH(route({.bearings{std::nullopt, api::BearingRange{0, 181}}}), Contains("A range of bearings"));
    CHECK_THROWS_WITH(route({.alternatives = 11}), Contains("alternatives must be"));
    CHECK_THROWS_WITH(route({.waypoints = std::vector<std::size_t>{0, 2}}), Contains("indexes from 0 to 1"));
    CHECK_THROWS_WITH(route({.waypoints = std::vector<std::size_t>{1}}), Contains("waypoints must rise"));
    CHECK_THROWS_WITH(route({.number = 2}), Contains("no option 'number'"));
}

TEST_CASE("each command offers all options of its service") {
    const auto check = [](const std::string& command, const option::Target& target,
                          std::initializer_list<std::string_view> but = {}) {
        const std::string help = run({command, "--help"}).out;
        for (const option::Description& known : describe(target)) {
            CAPTURE(command, known.row.name);
            CHECK((help.find(as_flag(known.row.name)) == std::string::npos) == is_one_of(known.row.name, but));
        }
    };
    Request request;
    for (const Service service : {Service::route, Service::nearest, Service::trip, Service::match, Service::isochrone,
                                  Service::journey, Service::batch})
        check(std::string{name_of(service)}, {&request, service});
    check("table", {&request, Service::table},
          {"sources", "destinations", "skip_waypoints", "generate_hints", "hints", "fail_fast"});
    check("accessibility", {&request, Service::accessibility},
          {"sources", "destinations", "fail_fast", "opportunities"});
    check("fleet", {&request, Service::fleet});
    check("assign", {&request, Service::vehicle});
    std::tuple<api::FleetOptions, api::AgentOptions, api::CrowdOptions, api::AssignOptions, api::ImportOptions> others;
    check("fleet", {&std::get<0>(others)});
    check("agents", {&std::get<1>(others)});
    check("crowd", {&std::get<2>(others)});
    check("assign", {&std::get<3>(others)});
    check("import", {&std::get<4>(others)});
}

}  // namespace chemin::test
