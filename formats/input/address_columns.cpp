#include "formats/input/address_columns.hpp"

#include <fmt/format.h>

#include "support/folding.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

using AddressKeys = std::initializer_list<std::string_view>;

const AddressKeys kWholeAddressKeys{"address",   "addresses", "fulladdress",  "addr",          "adresse",
                                    "anschrift", "adres",     "direccion",    "indirizzo",     "endereco",
                                    "morada",    "address1",  "addressline1", "streetaddress", "location"};
const AddressKeys kMoreAddressKeys{"address2", "addressline2", "address3", "addressline3"};
const AddressKeys kStreetKeys{"street", "streetname", "road", "strasse", "str", "straat", "rue", "calle", "rua", "via"};
const AddressKeys kHouseKeys{"housenumber", "houseno", "house",      "streetnumber",
                             "hausnummer",  "hausnr",  "huisnummer", "civico"};
/// Anywhere but beside the street, these number the rows.
const AddressKeys kBareNumberKeys{"number", "no", "nr", "num", "numero", "nummer"};
const AddressKeys kPostcodeKeys{"postcode",     "postalcode", "zip",          "zipcode", "plz",
                                "postleitzahl", "codepostal", "codigopostal", "cep",     "cap"};
const AddressKeys kTownKeys{"city",   "town",       "posttown", "locality", "municipality", "village",
                            "ort",    "stadt",      "wohnort",  "plaats",   "ville",        "ciudad",
                            "cidade", "localidade", "citta",    "comune"};
const AddressKeys kCountryKeys{"country", "countrycode", "land", "pays", "pais", "paese"};

std::vector<std::string_view> address_prefixes(AddressColumns::End end) {
    if (end == AddressColumns::End::from) return {"from", "origin", "start", "pickup"};
    if (end == AddressColumns::End::to) return {"to", "destination", "end", "dropoff", "delivery"};
    return {"delivery", "shipping", "", "addr", "customer", "site"};
}

}  // namespace

AddressColumns::AddressColumns(std::span<const std::string> header, End end) : width_{header.size()} {
    std::vector<std::string> keys;
    for (const std::string& name : header) std::erase(keys.emplace_back(folded_words(name)), ' ');
    for (const std::string_view prefix : address_prefixes(end)) {
        if (has_street()) break;
        find(keys, prefix);
        // In a file of pairs, `from` may be the whole address.
        const auto bare = std::ranges::find(keys, prefix);
        if (end != End::only && !has_street() && bare != keys.end()) lines_.push_back(bare - keys.begin());
    }
    // `delivery_address` may have a plain `postcode` beside it.
    if (end == End::only) find(keys, "");
}

/// Those that have been found stay.
void AddressColumns::find(std::span<const std::string> keys, std::string_view prefix) {
    const auto is_named = [&](std::size_t column, AddressKeys names) {
        return keys[column].starts_with(prefix) &&
               is_one_of(std::string_view{keys[column]}.substr(prefix.size()), names);
    };
    const auto take = [&](std::optional<std::size_t>& found, AddressKeys names) {
        for (const std::string_view name : names) {
            for (std::size_t i = 0; i < keys.size() && !found; ++i)
                found = is_named(i, {name}) ? std::optional{i} : found;
        }
    };
    take(postcode_, kPostcodeKeys);
    take(town_, kTownKeys);
    take(country_, kCountryKeys);
    if (has_street()) return;
    std::optional<std::size_t> whole;
    take(whole, kWholeAddressKeys);
    take(street_, kStreetKeys);
    take(number_, kHouseKeys);
    // A street with its number says what the whole address would.
    if (whole && !(street_ && number_)) street_ = whole;
    for (std::size_t i = 0; street_ && i < keys.size(); ++i) {
        if (is_named(i, kMoreAddressKeys)) lines_.push_back(i);
        if (!number_ && street_ != whole && (i + 1 == street_ || i == *street_ + 1) && i > 0 &&
            is_named(i, kBareNumberKeys))
            number_ = i;
    }
}

bool AddressColumns::has(std::size_t column) const {
    return std::ranges::count(lines_, column) > 0 ||
           std::ranges::count(std::array{street_, number_, postcode_, town_, country_}, std::optional{column}) > 0;
}

std::string AddressColumns::text_in(std::span<const std::string> cells) const {
    // Below a header of one column, an address needs no quotes round its commas.
    if (width_ == 1 && !empty()) return std::string{trim(fmt::to_string(fmt::join(cells, ", ")))};
    const auto cell = [&](std::optional<std::size_t> column) {
        return column && *column < cells.size() ? trim(cells[*column]) : std::string_view{};
    };
    std::string text;
    const auto add = [&](std::string_view gap, std::string_view part) {
        // A whole address may have its town already, after a comma.
        if (part.empty() || (gap != " " && cut(text, ',').second.find(part) != std::string_view::npos)) return;
        text.append(text.empty() ? "" : gap).append(part);
    };
    add("", cell(street_));
    if (!text.empty()) add(" ", cell(number_));
    for (const std::size_t line : lines_) add(", ", cell(line));
    if (text.empty() && has_street()) return {};
    for (const std::optional<std::size_t> column : {postcode_, town_}) add(", ", cell(column));
    if (!text.empty()) add(", ", cell(country_));
    return text;
}

}  // namespace chemin
