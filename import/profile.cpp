#include "import/profile.hpp"

#include <fmt/core.h>

#include "import/settings.hpp"
#include "support/embedded.hpp"
#include "support/file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

constexpr std::array<std::string_view, 4> kAccessNames{"yes", "push", "ends_only", "no"};
constexpr std::array<std::string_view, 2> kSideNames{"right", "left"};
constexpr double kSlowest = 1;
constexpr double kFastest = 250;

bool consists_of(std::string_view text, std::string_view letters) {
    return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

/// Interpolates linearly between the given points. The curve is constant before the first and after the last.
void read_fuel_curve(Settings& settings, Vehicle& vehicle) {
    std::map<double, double> points;
    for (const std::string& key : settings.keys()) {
        const std::optional<double> speed = parse_number<double>(key);
        if (!speed) settings.refuse(key, "must be a speed in km/h");
        points[*speed] = settings.number(key, 0.1, 20);
    }
    if (points.empty()) points[0] = 1;
    for (std::size_t step = 0; step < Vehicle::kCurveSpeeds; ++step) {
        const double speed = std::clamp(static_cast<double>(step), points.begin()->first, points.rbegin()->first);
        const auto [high_speed, high] = *points.lower_bound(speed);
        const auto [low_speed, low] = *std::prev(points.upper_bound(speed));
        const double factor =
            high_speed == low_speed ? low : std::lerp(low, high, (speed - low_speed) / (high_speed - low_speed));
        vehicle.fuel_per_mille[step] = static_cast<std::uint16_t>(std::lrint(factor * 1000));
    }
}

Vehicle read_vehicle(Settings& settings) {
    Vehicle vehicle;
    vehicle.mode = static_cast<TravelMode>(settings.choice("travel_mode", kTravelModeNames));
    vehicle.drives_on_left = settings.choice("driving_side", kSideNames) == 1;
    vehicle.continue_straight = settings.flag("continue_straight");
    for (const Dimension dimension : kDimensions) {
        vehicle.size.set(dimension, settings.number(name_of(dimension), 0, Size::kMax));
    }
    for (const auto& [key, field] : kTariffFields) vehicle.tariff.*field = settings.number(key, 0, Tariff::kMax);

    const std::string currency = lower_case(settings.text("currency"));
    if (currency.size() != 3 || !consists_of(currency, "abcdefghijklmnopqrstuvwxyz")) {
        settings.refuse("currency", "must be a code of three letters, such as EUR");
    }
    std::ranges::transform(currency, vehicle.currency_code.begin(),
                           [](char c) { return static_cast<char>(c - 'a' + 'A'); });
    settings.read_table("fuel_curve", [&](Settings& curve) { read_fuel_curve(curve, vehicle); });
    return vehicle;
}

Highway read_highway(Settings& settings) {
    Highway highway;
    highway.speed = settings.number("speed", kSlowest, kFastest);
    highway.top_speed =
        settings.has("top_speed") ? settings.number("top_speed", highway.speed, kFastest) : highway.speed;
    if (settings.has("factor")) highway.factor = settings.number("factor", 1, 10);
    if (settings.has("access")) highway.access = static_cast<Access>(settings.choice("access", kAccessNames));
    return highway;
}

TurnTimes read_turn_times(Settings& settings) {
    const auto seconds = [&](std::string_view key) { return settings.number(key, 0, 86'400); };
    return {seconds("right_angle"), seconds("across_traffic"), seconds("u_turn"), seconds("traffic_light"),
            seconds("boarding")};
}

Profile read_profile(Settings& settings) {
    Profile profile;
    profile.name = lower_case(settings.text("name"));
    if (!consists_of(profile.name, "abcdefghijklmnopqrstuvwxyz0123456789_-")) {
        settings.refuse("name", "must consist of letters, digits, '_' and '-'");
    }
    profile.vehicle = read_vehicle(settings);
    profile.modes = settings.texts("modes");
    profile.share_of_limit = settings.number("share_of_limit", 0.1, 2);
    profile.ferry_speed = settings.number("ferry_speed", kSlowest, kFastest);
    profile.pushing_speed = settings.number("pushing_speed", 0, kFastest);
    settings.read_table("turns", [&](Settings& turns) { profile.turns = read_turn_times(turns); });
    settings.read_table("highways", [&](Settings& highways) {
        for (const std::string& kind : highways.keys()) {
            highways.read_table(kind, [&](Settings& one) { profile.highways[lower_case(kind)] = read_highway(one); });
            std::uint8_t& highest = profile.vehicle.highest_factor_tenths;
            highest =
                std::max(highest, static_cast<std::uint8_t>(std::ceil(profile.highways[lower_case(kind)].factor * 10)));
        }
    });
    settings.read_table("surfaces", [&](Settings& surfaces) {
        for (const std::string& kind : surfaces.keys()) {
            profile.surface_speeds[lower_case(kind)] = surfaces.number(kind, kSlowest, kFastest);
        }
    });
    settings.read_table("barriers", [&](Settings& barriers) {
        for (const std::string& kind : barriers.texts("passable")) profile.passes_barrier[kind] = true;
        for (const std::string& kind : barriers.texts("blocking")) profile.passes_barrier[kind] = false;
    });
    settings.refuse_unread();
    return profile;
}

}  // namespace

Profile load_profile(const std::string& name_or_path, std::span<const std::string> overrides) {
    const std::string name = lower_case(trim(name_or_path));
    const bool built_in = is_one_of(name, {"car", "truck", "bike", "foot"});
    if (!built_in && !name.ends_with(".toml") && !std::filesystem::exists(name_or_path)) {
        throw Error{fmt::format("profile '{}' is neither car, truck, bike, foot nor a TOML file", name_or_path)};
    }
    toml::table table =
        parse_settings(built_in ? std::string{*embedded_file(name + ".toml")} : read_text(name_or_path), name_or_path);
    for (const std::string& assignment : overrides) override_setting(table, assignment);
    Settings settings{table, name_or_path};
    return read_profile(settings);
}

}  // namespace chemin
