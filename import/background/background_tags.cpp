#include "import/background/background_tags.hpp"

#include <array>

namespace chemin {

std::optional<BackgroundStyle> background_style(const Tags& tags) {
    using Kind = Background::Kind;
    const std::string_view natural = tags["natural"];
    const std::string_view landuse = tags["landuse"];
    const std::string_view waterway = tags["waterway"];
    const std::string_view railway = tags["railway"];
    if (!is_one_of(tags["tunnel"], {"", "no"}) || tags["location"] == "underground") return std::nullopt;

    if (natural == "water" || waterway == "riverbank" || is_one_of(landuse, {"reservoir", "basin"}))
        return tags["covered"] == "yes" ? std::nullopt : std::optional{BackgroundStyle{Kind::lake}};
    if (is_one_of(waterway, {"river", "canal"})) return {{Kind::river, 9}};
    if (waterway == "stream") return {{Kind::stream, 13}};

    const bool is_siding = tags.has("service");
    if (is_one_of(railway, {"rail", "narrow_gauge"})) return {{Kind::rail, is_siding ? 14U : 9U}};
    // Mappers often mark a subway as below the ground by its layer alone.
    if (is_one_of(railway, {"tram", "light_rail"}) || (railway == "subway" && !tags["layer"].starts_with('-')))
        return {{Kind::tram, is_siding ? 14U : 12U}};

    if (natural == "wood" || landuse == "forest") return {{Kind::wood, 7}};
    if (is_one_of(tags["leisure"], {"park", "garden", "nature_reserve", "golf_course", "common"}) ||
        is_one_of(landuse, {"recreation_ground", "village_green"}))
        return {{Kind::park, 7}};
    return std::nullopt;
}

std::optional<std::uint32_t> first_zoom_of_place(std::string_view kind) {
    using Row = std::pair<std::string_view, std::uint32_t>;
    constexpr auto kZooms = std::to_array<Row>({{"country", 2},
                                                {"city", 4},
                                                {"state", 5},
                                                {"town", 8},
                                                {"island", 9},
                                                {"borough", 10},
                                                {"village", 10},
                                                {"suburb", 11},
                                                {"quarter", 13},
                                                {"hamlet", 13},
                                                {"neighbourhood", 13}});
    const auto* found = std::ranges::find(kZooms, kind, &Row::first);
    return found == kZooms.end() ? std::nullopt : std::optional{found->second};
}

}  // namespace chemin
