#pragma once

#include <optional>
#include <string_view>

#include "import/countries/borders.hpp"
#include "import/profile.hpp"

// What holds in a country where no tag says otherwise, from the files in `data/`. All words are in lower case.
namespace chemin {

/// A mode's access to a value of `highway`, if the country has a rule of its own.
std::optional<Access> legal_access(const Country& country, std::string_view mode, std::string_view highway);

/// Whether an amount that is written with `sign` in this country is in `currency`. The sign may be a code, a symbol or
/// a name. If there is none, the amount is in the country's currency. Nothing if the sign is not known.
std::optional<bool> is_in_currency(std::string_view sign, const Country& country, std::string_view currency);

/// Whether amounts in a currency have three decimals, as those in dinars do.
bool has_thousandths(std::string_view currency);

}  // namespace chemin
