#pragma once

#include <optional>
#include <string_view>

#include "import/countries/borders.hpp"
#include "import/profile.hpp"

// What holds in a country where no tag says otherwise, from the files in `data/`. All words are in lower case.
namespace chemin {

/// The limit in km/h that a word such as `de:urban`, `be:zone30` or `walk` stands for.
std::optional<double> zone_speed(std::string_view zone);

/// The limit in km/h on a kind of road, such as `rural`. Nothing for a country whose limits are not known.
std::optional<double> legal_speed(const Country& country, std::string_view kind);

/// A mode's access to a value of `highway`, if the country has a rule of its own.
std::optional<Access> legal_access(const Country& country, std::string_view mode, std::string_view highway);

/// Whether an amount that is written with `sign` in this country is in `currency`. The sign may be a code, a symbol or
/// a name. If there is none, the amount is in the country's currency. Nothing if the sign is not known.
std::optional<bool> is_in_currency(std::string_view sign, const Country& country, std::string_view currency);

/// Whether a currency's amounts have no decimals, so that a point in one groups thousands.
bool has_only_whole_amounts(std::string_view currency);

}  // namespace chemin
