#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace chemin {

/// The columns of a table that spell an address, in one cell or in several.
class AddressColumns {
public:
    /// A row of pairs has two addresses, whose columns are named as `from_street` and `to_street` are.
    enum class End : std::uint8_t { only, from, to };

    AddressColumns(std::span<const std::string> header, End end);

    bool empty() const { return !has_street() && !postcode_ && !town_; }
    /// Whether they can say more than a district.
    bool has_street() const { return !lines_.empty() || street_; }
    bool has(std::size_t column) const;

    /// As one would type it. Empty if the row lacks the street that the others have, since a town is then no address.
    std::string text_in(std::span<const std::string> cells) const;

private:
    void find(std::span<const std::string> keys, std::string_view prefix);

    std::size_t width_;
    std::vector<std::size_t> lines_;
    std::optional<std::size_t> street_;
    std::optional<std::size_t> number_;
    std::optional<std::size_t> postcode_;
    std::optional<std::size_t> town_;
    std::optional<std::size_t> country_;
};

}  // namespace chemin
