#include "import/tags/vocabulary.hpp"

#include <array>
#include <cassert>
#include <numeric>

#include "graph/highway.hpp"

namespace chemin {
namespace {

// clang-format off
constexpr auto kModes = std::to_array<std::string_view>({
    "foot", "dog", "ski", "inline_skates", "ice_skates", "wheelchair", "stroller", "horse", "portage", "vehicle",
    "bicycle", "electric_bicycle", "mtb", "cargo_bike", "kick_scooter", "carriage", "cycle_rickshaw", "hand_cart",
    "trailer", "caravan", "motor_vehicle", "motorcycle", "moped", "speed_pedelec", "mofa", "small_electric_vehicle",
    "motorcar", "motorhome", "tourist_bus", "coach", "goods", "hgv", "hgv_articulated", "bdouble", "agricultural",
    "forestry", "auto_rickshaw", "nev", "golf_cart", "microcar", "atv", "ohv", "snowmobile", "psv", "bus", "taxi",
    "minibus", "share_taxi", "school_bus", "hov", "carpool", "car_sharing", "emergency", "hazmat", "disabled",
    "delivery", "electric_vehicle", "military"});
/// Beside those of `kHighwayNames`.
constexpr auto kRareHighways = std::to_array<std::string_view>({
    "proposed", "planned", "abandoned", "disused", "razed", "no", "bus_stop", "crossing", "emergency_bay",
    "passing_place", "traffic_island", "turning_circle", "turning_loop", "mini_roundabout", "toll_gantry",
    "speed_camera", "street_lamp"});
constexpr auto kPaved = std::to_array<std::string_view>({
    "paved", "asphalt", "chipseal", "concrete", "concrete:lanes", "concrete:plates", "paving_stones",
    "paving_stones:lanes", "sett", "unhewn_cobblestone", "cobblestone", "cobblestone:flattened", "bricks", "brick",
    "metal", "metal_grid", "wood", "stepping_stones", "stone", "tiles", "fibre_reinforced_polymer_grate", "rubber",
    "tartan", "acrylic", "artificial_turf", "carpet", "plastic"});
constexpr auto kUnpaved = std::to_array<std::string_view>({
    "unpaved", "compacted", "fine_gravel", "gravel", "shells", "rock", "pebblestone", "ground", "dirt", "earth",
    "laterite", "grass", "grass_paver", "mud", "sand", "woodchips", "snow", "ice", "salt", "clay"});
constexpr auto kTrackTypes = std::to_array<std::string_view>({
    "grade1", "grade2", "grade3", "grade4", "grade5"});
constexpr auto kSmoothness = std::to_array<std::string_view>({
    "excellent", "good", "intermediate", "bad", "very_bad", "horrible", "very_horrible", "impassable"});
constexpr auto kSacGrades = std::to_array<std::string_view>({
    "strolling", "hiking", "mountain_hiking", "demanding_mountain_hiking", "alpine_hiking",
    "demanding_alpine_hiking", "difficult_alpine_hiking"});
// clang-format on

std::vector<std::string_view> joined(std::initializer_list<Vocabulary> lists) {
    std::vector<std::string_view> all;
    for (const Vocabulary words : lists) all.insert(all.end(), words.begin(), words.end());
    return all;
}

/// Levenshtein's distance, one row of the table at a time.
std::size_t edits_between(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < b.size(); ++i) {
            const std::size_t replaced = std::exchange(diagonal, row[i + 1]) + (letter == b[i] ? 0 : 1);
            row[i + 1] = std::min({replaced, row[i] + 1, row[i + 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

Vocabulary known_modes() { return kModes; }
Vocabulary smoothness_grades() { return kSmoothness; }
Vocabulary sac_grades() { return kSacGrades; }

Vocabulary known_highways() {
    static const std::vector<std::string_view> all = joined({Vocabulary{kHighwayNames}.subspan(1), kRareHighways});
    return all;
}

Vocabulary known_surfaces() {
    static const std::vector<std::string_view> all = joined({kPaved, kUnpaved, kTrackTypes, kSmoothness});
    return all;
}

bool is_unpaved_surface(std::string_view value) { return is_among(value, kUnpaved); }

std::string_view nearest_word(std::string_view word, Vocabulary words) {
    assert(!words.empty());
    return std::ranges::min(words, {}, [&](std::string_view known) { return edits_between(word, known); });
}

}  // namespace chemin
