#pragma once

#include <string>
#include <vector>

#include "engine/request.hpp"
#include "routing/geocoding/geocoder.hpp"

namespace chemin {

/// A request whose options are still text, spelled as in a URL wherever they came from. Every complaint is a `Refusal`.
struct RequestText {
    struct Option {
        std::string name;
        std::string value;
    };

    /// An option may be given twice only with the same value.
    void add(std::string name, std::string value);
    /// Refuses any option but those named.
    void expect_only(std::initializer_list<std::string_view> names) const;

    /// Where an option wants a value for each coordinate and has just one, gives that to all.
    void spread_single_values();

    /// Reads each option as the table of options says. One that `service` does not have is refused by name.
    Request read(Service service) &&;
    /// Reads `q`, `near`, `limit` and `kind`.
    SearchRequest read_search() const;

    std::string profile{};
    std::vector<Coordinate> coordinates{};
    std::vector<Option> options{};
    std::vector<Polygon> avoid{};      ///< From GeoJSON. Spelled as in a URL, they are among the `options`.
    std::vector<FactorArea> areas{};   ///< Likewise.
    std::vector<std::string> stops{};  ///< From an array, whose ids may hold any character.
};

/// What parts the items of an option's value, level by level.
std::string_view separators_of(std::string_view option_name);

}  // namespace chemin
