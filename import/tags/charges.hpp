#pragma once

#include <span>
#include <variant>

#include "import/countries/borders.hpp"
#include "import/profile.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// In the profile's currency.
struct Charge {
    double amount = 0;
    bool is_per_km = false;

    bool operator==(const Charge&) const = default;
};

/// From the mildest up.
enum class NoCharge : std::uint8_t { other_vehicle, other_currency, unreadable };

/// Reads a price such as `0,90 €`, `$2.50`, `0.1 EUR/km` or `2.50 EUR/motorcar; 7 EUR/hgv`. Of a list it takes the item
/// for the most specific of the profile's modes, or else the one that names no vehicle.
std::variant<Charge, NoCharge> parse_charge(std::string_view value, const Country& country, const Profile& profile);

/// The price in `charge`, `fee` or `toll`. It notes why one cannot be used.
std::optional<Charge> mapped_charge(const Tags& tags, const Country& country, const Profile& profile,
                                    std::string_view side);

}  // namespace chemin
