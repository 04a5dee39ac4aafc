#include "import/profile.hpp"

#include <fmt/core.h>

#include "import/profile_files.hpp"
#include "import/settings.hpp"
#include "import/tags/vocabulary.hpp"
#include "support/text.hpp"
#include "support/time_zone.hpp"

namespace chemin {
namespace {

constexpr double kSlowest = 1;
constexpr double kFastest = 250;

bool consists_of(std::string_view text, std::string_view letters) {
    return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

Curve read_curve(Settings& settings, std::string_view meaning, double least, double most) {
    Curve curve;
    for (const std::string& key : settings.keys()) {
        const std::optional<double> x = parse_number<double>(key);
        if (!x) settings.refuse(key, fmt::format("must be {}", meaning));
        curve.points[*x] = settings.number(key, least, most);
    }
    return curve;
}

void read_fuel_curve(Settings& settings, Vehicle& vehicle) {
    const Curve curve = read_curve(settings, "a speed in km/h", 0.1, 20);
    for (std::size_t speed = 0; speed < Vehicle::kCurveSpeeds; ++speed)
        vehicle.fuel_per_mille[speed] =
            static_cast<std::uint16_t>(std::lrint(curve(static_cast<double>(speed)) * 1000));
}

Vehicle read_vehicle(Settings& settings) {
    Vehicle vehicle;
    vehicle.mode = static_cast<TravelMode>(settings.choice("travel_mode", kTravelModeNames));
    vehicle.continue_straight = settings.flag("continue_straight");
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

Size read_size(Settings& settings) {
    Size size;
    for (const Dimension dimension : {Dimension::height, Dimension::width, Dimension::length, Dimension::weight})
        size.set(dimension, settings.number(name_of(dimension), 0, Size::kMax));
    size.set(Dimension::axle_load, settings.has("axle_load") ? settings.number("axle_load", 0, Size::kMax)
                                                             : usual_axle_load(size[Dimension::weight]));
    size.set(Dimension::hazmat, settings.has("hazmat") && settings.flag("hazmat") ? 1 : 0);
    return size;
}

std::optional<bool> read_driving_side(Settings& settings) {
    constexpr std::array<std::string_view, 3> kSides{"right", "left", "local"};
    const std::string_view side = kSides[settings.choice("driving_side", kSides)];
    return side == "local" ? std::nullopt : std::optional{side == "left"};
}

/// `motorcar=no` is the sign that bans all motor vehicles with two tracks, and a ban on vans is one on lorries.
std::vector<std::string> binding_modes_of(const Profile& profile) {
    std::vector<std::string> modes = profile.modes;
    const auto is_any = [&](std::initializer_list<std::string_view> kinds) {
        return std::ranges::find_first_of(profile.modes, kinds) != profile.modes.end();
    };
    const auto add_if = [&](bool binds, const char* mode) {
        if (binds && !profile.is(mode)) modes.insert(std::ranges::find(modes, "motor_vehicle"), mode);
    };
    add_if(is_any({"hgv", "hgv_articulated"}), "goods");
    add_if(is_any({"hgv", "hgv_articulated", "goods", "bus", "coach", "tourist_bus", "minibus", "motorhome", "taxi"}),
           "motorcar");
    return modes;
}

void read_difficulty(Settings& settings, Difficulty& limits) {
    const auto read_name = [&](std::string_view key, Vocabulary names, std::optional<int>& limit) {
        if (settings.has(key)) limit = static_cast<int>(settings.choice(key, names));
    };
    const auto read_number = [&](std::string_view key, int least, std::optional<int>& limit) {
        if (settings.has(key)) limit = static_cast<int>(settings.number(key, least, 6));
    };
    read_name("sac_scale", sac_grades(), limits.sac_scale);
    read_name("smoothness", smoothness_grades(), limits.smoothness);
    read_number("mtb_scale", 0, limits.mtb_scale);
    read_number("via_ferrata_scale", -1, limits.via_ferrata_scale);
}

/// Changes the kinds of road that the table names. `other` is the first, which has no name.
void read_capacities(Settings& table, std::vector<RoadCapacity>& capacities) {
    capacities.resize(kHighwayNames.size());
    for (const std::string& key : table.keys()) {
        const std::string kind = lower_case(key);
        const std::optional<std::size_t> index = named<std::size_t>(kHighwayNames, kind == "other" ? "" : kind);
        if (!index) table.refuse(key, "is neither a value of highway nor other");
        table.read_table(key, [&](Settings& entry) {
            RoadCapacity& capacity = capacities[*index];
            const auto whole = [&](std::string_view name, double most) {
                return static_cast<std::uint32_t>(std::lrint(entry.number(name, 1, most)));
            };
            capacity.per_lane = whole("per_lane", 1e6);
            if (entry.has("lanes")) capacity.lanes = whole("lanes", 20);
        });
    }
}

/// The tables that a file may lack. It then has those of the built-in profile that travels the same way.
void read_later_tables(Settings& settings, Profile& profile) {
    const auto read_if_any = [&](std::string_view key, auto read) {
        if (settings.has(key)) settings.read_table(key, read);
    };
    constexpr std::string_view kSlope = "a slope in percent";
    read_if_any("difficulty", [&](Settings& table) { read_difficulty(table, profile.difficulty); });
    read_if_any("slope_speed", [&](Settings& table) { profile.slope_speed = read_curve(table, kSlope, 0.01, 10); });
    read_if_any("slope_fuel", [&](Settings& table) { profile.slope_fuel = read_curve(table, kSlope, 0, 50); });
    read_if_any("capacity", [&](Settings& table) { read_capacities(table, profile.capacities); });
}

std::string read_time_zone(Settings& settings) {
    if (!settings.has("time_zone")) return {};
    const std::optional<TimeZone> zone = TimeZone::named(settings.text("time_zone"));
    if (!zone) settings.refuse("time_zone", "must be a zone of the system's database, such as Europe/Lisbon");
    return zone->name();
}

Highway read_highway(Settings& settings) {
    Highway highway;
    highway.speed = settings.number("speed", kSlowest, kFastest);
    highway.top_speed =
        settings.has("top_speed") ? settings.number("top_speed", highway.speed, kFastest) : highway.speed;
    if (settings.has("factor")) highway.factor = settings.number("factor", 1, 10);
    if (settings.has("access")) {
        constexpr std::array<std::string_view, 5> kWords{"yes", "push", "ends_only", "no", "local"};
        const std::string_view word = kWords[settings.choice("access", kWords)];
        highway.access = named<Access>(kAccessNames, word).value_or(Access::no);
        highway.is_local = word == "local";
    }
    return highway;
}

TurnTimes read_turn_times(Settings& settings) {
    const auto seconds = [&](std::string_view key) { return settings.number(key, 0, 86'400); };
    return {seconds("right_angle"), seconds("across_traffic"), seconds("u_turn"), seconds("traffic_light"),
            seconds("boarding")};
}

std::vector<double> read_levels(Settings& settings) {
    constexpr std::array<std::string_view, 7> kDays{"mo", "tu", "we", "th", "fr", "sa", "su"};
    const std::vector<std::string> days_off = settings.texts("weekend_days");
    for (const std::string& day : days_off) {
        if (!named<std::size_t>(kDays, day)) settings.refuse("weekend_days", "must list days from Mo to Su");
    }
    const std::vector<double> weekday = settings.numbers("weekday", 24, 0, 10);
    const std::vector<double> weekend = settings.numbers("weekend", 24, 0, 10);
    std::vector<double> levels;
    for (const std::string_view day : kDays)
        std::ranges::copy(std::ranges::count(days_off, day) > 0 ? weekend : weekday, std::back_inserter(levels));
    return levels;
}

TownTraffic read_town_traffic(Settings& settings) {
    const auto seconds = [&](std::string_view key) { return settings.number(key, 0, 600); };
    const double open_density = settings.number("open_density", 0, 100);
    return {.strength = settings.number("strength", 0, 10),
            .open_density = open_density,
            .full_density = settings.number("full_density", open_density + 1, 200),
            .slowdown = settings.number("slowdown", 0, 10),
            .motorway_slowdown = settings.number("motorway_slowdown", 0, 10),
            .acceleration = settings.number("acceleration", 0.1, 10),
            .side_street = seconds("side_street"),
            .give_way = seconds("give_way"),
            .traffic_light = seconds("traffic_light"),
            .crossing = seconds("crossing"),
            .levels = read_levels(settings)};
}

Profile read_profile(Settings& settings) {
    Profile profile;
    profile.name = lower_case(settings.text("name"));
    if (!consists_of(profile.name, "abcdefghijklmnopqrstuvwxyz0123456789_-")) {
        settings.refuse("name", "must consist of letters, digits, '_' and '-'");
    }
    profile.vehicle = read_vehicle(settings);
    const auto check_word = [&](const Settings& table, std::string_view key, std::string_view kind,
                                const std::string& word, Vocabulary known) {
        if (is_among(word, known)) return;
        profile.warnings.push_back(fmt::format("{}: {} is no known {}; the nearest is '{}'", table.place_of(key),
                                               quote(printable(word)), kind, nearest_word(word, known)));
    };
    profile.size = read_size(settings);
    profile.vehicle.size = BasicSize{profile.size};
    profile.size.set(Dimension::no_clock, 1);
    profile.drives_on_left = read_driving_side(settings);
    profile.modes = settings.texts("modes");
    for (const std::string& mode : profile.modes) check_word(settings, "modes", "mode", mode, known_modes());
    profile.binding_modes = binding_modes_of(profile);
    constexpr std::array kBuiltInByMode{"car", "bike", "foot"};
    const toml::table built_in = read_profile_files(kBuiltInByMode[static_cast<std::size_t>(profile.vehicle.mode)]);
    Settings usual{built_in, {}};
    read_later_tables(usual, profile);
    read_later_tables(settings, profile);
    for (RoadCapacity& capacity : profile.capacities) {
        if (profile.capacities.front().per_lane == 0) settings.refuse("capacity", "needs an entry for other");
        if (capacity.per_lane == 0) capacity = profile.capacities.front();
    }
    profile.time_zone = read_time_zone(settings);
    profile.share_of_limit = settings.number("share_of_limit", 0.1, 2);
    profile.ferry_speed = settings.number("ferry_speed", kSlowest, kFastest);
    profile.pushing_speed = settings.number("pushing_speed", 0, kFastest);
    settings.read_table("turns", [&](Settings& turns) { profile.turns = read_turn_times(turns); });
    if (settings.has("town"))
        settings.read_table("town", [&](Settings& town) { profile.town = read_town_traffic(town); });
    settings.read_table("highways", [&](Settings& highways) {
        for (const std::string& kind : highways.keys()) {
            check_word(highways, kind, "highway", lower_case(kind), known_highways());
            highways.read_table(kind, [&](Settings& one) { profile.highways[lower_case(kind)] = read_highway(one); });
            std::uint8_t& highest = profile.vehicle.highest_factor_tenths;
            highest =
                std::max(highest, static_cast<std::uint8_t>(std::ceil(profile.highways[lower_case(kind)].factor * 10)));
        }
    });
    settings.read_table("surfaces", [&](Settings& surfaces) {
        for (const std::string& kind : surfaces.keys()) {
            check_word(surfaces, kind, "surface", lower_case(kind), known_surfaces());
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
    toml::table table = read_profile_files(name_or_path);
    for (const std::string& assignment : overrides) override_setting(table, assignment);
    Settings settings{table, name_or_path};
    return read_profile(settings);
}

}  // namespace chemin
