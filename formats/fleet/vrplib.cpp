#include "formats/fleet/vrplib.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace chemin {
namespace {

using fleet::LocationId;
using fleet::Matrix;

constexpr double kLargestVrplibNumber = 1e12;

/// The settings and the sections of an instance, by their names in lower case.
class VrplibText {
public:
    using Rows = std::vector<std::vector<double>>;

    VrplibText(std::string_view text, std::string_view source) : source_{source} {
        Rows* section = nullptr;
        bool is_numbered = false;
        std::size_t number = 0;
        for (const std::string_view untrimmed : split(text, '\n')) {
            const std::string line = lower_case(trim(untrimmed));
            ++number;
            const auto [key, value] = cut(line, ':');
            if (line == "eof") break;
            if (line.empty()) continue;
            if (trim(key).ends_with("_section")) {
                is_numbered = !is_one_of(trim(key), {"depot_section", "edge_weight_section"});
                section = &sections_[std::string{trim(key).substr(0, trim(key).size() - 8)}];
            } else if (key.size() < line.size()) {
                settings_[std::string{trim(key)}] = trim(value);
            } else if (section == nullptr || !read_numbers(line, section->emplace_back())) {
                refuse(fmt::format("line {} is no setting, and no row of numbers in a section: {}", number,
                                   quote(untrimmed)));
            } else if (is_numbered && section->back().front() != static_cast<double>(section->size())) {
                refuse(fmt::format("line {} must begin with {}: rows are numbered in order, from 1", number,
                                   section->size()));
            }
        }
    }

    [[noreturn]] void refuse(const std::string& message) const {
        throw Error{fmt::format("{}: {}", source_, printable(message))};
    }

    std::string word(const std::string& name) const { return settings_.contains(name) ? settings_.at(name) : ""; }
    bool has_section(const std::string& name) const { return sections_.contains(name); }
    bool has(const std::string& name) const { return has_section(name) || settings_.contains(name); }
    const Rows& rows(const std::string& name) const {
        if (!has_section(name)) refuse(fmt::format("{}_section is missing", name));
        return sections_.at(name);
    }

    /// From the section's row of that index or, if there is no such section, from the setting. None is negative.
    double number(const std::string& name, std::size_t index, double usual, std::size_t column = 0) const {
        if (!has(name)) return usual;
        const bool is_in_row = has_section(name) && index < rows(name).size() && column + 1 < rows(name)[index].size();
        const std::optional<double> value =
            is_in_row ? rows(name)[index][column + 1] : parse_number<double>(word(name));
        if (!value || *value < 0 || *value > kLargestVrplibNumber)
            refuse(fmt::format("{} needs a number from 0 up for entry {}", name, index + 1));
        return *value;
    }

    /// A rule that is not read would not be kept.
    void expect_only(std::initializer_list<std::string_view> names) const {
        const auto check = [&](const auto& entry) {
            if (!is_one_of(entry.first, names)) refuse(fmt::format("Chemin does not obey {}", quote(entry.first)));
        };
        std::ranges::for_each(settings_, check);
        std::ranges::for_each(sections_, check);
    }

private:
    static bool read_numbers(std::string line, std::vector<double>& row) {
        std::ranges::replace(line, '\t', ' ');
        for (const std::string_view field : split(line, ' ')) {
            if (field.empty()) continue;
            const std::optional<double> value = parse_number<double>(field);
            if (!value || std::abs(*value) > kLargestVrplibNumber) return false;
            row.push_back(*value);
        }
        return true;
    }

    std::string_view source_;
    std::map<std::string, std::string> settings_;
    std::map<std::string, Rows> sections_;
};

class VrplibReader {
public:
    VrplibReader(std::string_view text, std::string_view source) : text_{text, source} {
        text_.expect_only({"name",
                           "comment",
                           "type",
                           "dimension",
                           "vehicles",
                           "capacity",
                           "service_time",
                           "edge_weight_type",
                           "edge_weight_format",
                           "edge_weight",
                           "node_coord_type",
                           "display_data_type",
                           "node_coord",
                           "demand",
                           "backhaul",
                           "time_window",
                           "release_time",
                           "prize",
                           "depot",
                           "vehicles_depot",
                           "vehicles_reload_depot",
                           "vehicles_max_reloads",
                           "vehicles_max_duration",
                           "vehicles_max_distance",
                           "vehicles_fixed_cost",
                           "vehicles_unit_distance_cost"});
        size_ = count("dimension", 0, FleetRequest::kMostTasks);
        if (size_ == 0) text_.refuse("dimension is missing");
        const bool is_exact = is_one_of(text_.word("type"), {"hfvrp", "mdvrptw"});
        rounding_ = is_exact                   ? Matrix::Rounding{1000}
                    : text_.has("time_window") ? Matrix::Rounding{10, 0}
                                               : Matrix::Rounding{};
        for (const std::vector<double>& row : text_.has("depot") ? text_.rows("depot") : VrplibText::Rows{{1}}) {
            if (row.front() != -1) depots_.push_back(place_numbered(row.front()));
        }
        if (depots_.empty()) text_.refuse("depot_section names no depot");
    }

    FleetRequest read() && {
        request_.travels.emplace_back().own.seconds = text_.has("edge_weight") ? listed_lengths() : straight_lengths();
        double demand = 0;
        for (std::size_t i = 0; i < size_; ++i) {
            if (std::ranges::count(depots_, i) > 0) continue;
            add_job(i);
            demand += text_.number("demand", i, 0) + text_.number("backhaul", i, 0);
        }
        // An instance without a number of vehicles may use any.
        const double capacity = std::max(text_.number("capacity", 0, kLargestVrplibNumber), 1.0);
        const bool has_other_limits =
            text_.has("time_window") || text_.has("vehicles_max_duration") || text_.has("vehicles_max_distance");
        const double enough = std::min<double>({has_other_limits ? HUGE_VAL : 2 * demand / capacity + 10,
                                                static_cast<double>(size_), FleetRequest::kMostVehicles});
        const std::size_t vehicles = count("vehicles", enough, FleetRequest::kMostVehicles);
        if (vehicles == 0) text_.refuse("vehicles must be at least 1");
        for (std::size_t i = 0; i < vehicles; ++i) add_vehicle(i);
        return std::move(request_);
    }

private:
    std::size_t count(const std::string& name, double usual, std::size_t most) const {
        const auto given = static_cast<std::size_t>(text_.number(name, 0, usual));
        if (given > most) text_.refuse(fmt::format("{} exceeds the limit of {}", name, most));
        return given;
    }

    std::size_t place_numbered(double number) const {
        if (number < 1 || number > static_cast<double>(size_))
            text_.refuse(fmt::format("there is no depot {}", number));
        return static_cast<std::size_t>(number) - 1;
    }

    Duration time(const std::string& name, std::size_t index, Duration usual, std::size_t column = 0) const {
        if (!text_.has(name)) return usual;
        const double scaled = std::round(rounding_.scale * text_.number(name, index, 0, column));
        if (scaled > 4e9) text_.refuse(fmt::format("{} is too large for entry {}", name, index + 1));
        return Duration::nearest(scaled);
    }

    fleet::Window window(std::size_t index) const {
        const fleet::Window given{time("time_window", index, {}), time("time_window", index, fleet::kNoLimit, 1)};
        if (given.close < given.open) text_.refuse(fmt::format("time_window {} ends before it starts", index + 1));
        return given;
    }

    Matrix straight_lengths() {
        if (!is_one_of(text_.word("edge_weight_type"), {"", "euc_2d"}))
            text_.refuse("edge_weight_type must be EUC_2D, or EXPLICIT with its section");
        const VrplibText::Rows& rows = text_.rows("node_coord");
        if (rows.size() != size_) text_.refuse(fmt::format("node_coord_section must have {} rows", size_));
        IdVector<LocationId, fleet::Point> points(1);
        for (const std::vector<double>& row : rows) {
            if (row.size() != 3 || rounding_.scale * std::hypot(row[1], row[2]) > Matrix::kNoWay / 4.0)
                text_.refuse(fmt::format("node {} needs two coordinates that are not too large", points.size()));
            points.push_back({row[1], row[2]});
        }
        std::vector<LocationId> depots;
        for (const std::size_t depot : depots_) depots.emplace_back(depot + 1);
        Matrix lengths{points, rounding_};
        if (!lengths.is_dense()) request_.cells = std::make_shared<fleet::Cells>(points, depots);
        return lengths;
    }

    Matrix listed_lengths() const {
        std::vector<double> values;
        for (const std::vector<double>& row : text_.rows("edge_weight"))
            values.insert(values.end(), row.begin(), row.end());
        const std::string format = text_.word("edge_weight_format");
        const bool is_full = format == "full_matrix";
        if (is_full ? values.size() != size_ * size_
                    : format != "lower_row" || values.size() != size_ * (size_ - 1) / 2)
            text_.refuse("edge_weight_section must be a whole FULL_MATRIX or LOWER_ROW");
        Matrix lengths{size_ + 1};
        auto value = values.begin();
        for (const LocationId from : IdRange<LocationId>{1, size_ + 1}) {
            for (const LocationId to : IdRange<LocationId>{1, is_full ? size_ + 1 : from.value}) {
                const double length =
                    std::clamp<double>(*value++ * rounding_.scale + rounding_.addend, 0, Matrix::kNoWay);
                lengths.at(from, to) = from == to ? 0 : static_cast<Matrix::Value>(length);
                if (!is_full) lengths.at(to, from) = lengths(from, to);
            }
        }
        return lengths;
    }

    void add_job(std::size_t index) {
        fleet::Task rules{.stay{.service = time("service_time", index, {})},
                          .windows{{window(index)}},
                          .delivery{std::llround(text_.number("demand", index, 0))},
                          .pickup{std::llround(text_.number("backhaul", index, 0))},
                          .release = time("release_time", index, {})};
        if (text_.has("prize")) rules.prize = rounding_.scale * text_.number("prize", index, 0);
        request_.tasks.push_back({{index}, std::move(rules), {.index = index}});
    }

    void add_vehicle(std::size_t index) {
        const std::size_t depot =
            text_.has("vehicles_depot") ? place_numbered(text_.number("vehicles_depot", index, 1)) : depots_.front();
        const fleet::Vehicle rules{.table = fleet::TableId{0},
                                   .capacity{std::llround(text_.number("capacity", index, kLargestVrplibNumber))},
                                   .shift = window(depot),
                                   .reloading{.most = static_cast<std::size_t>(
                                                  text_.number("vehicles_max_reloads", index, kLargestVrplibNumber))},
                                   .rates{.fixed = rounding_.scale * text_.number("vehicles_fixed_cost", index, 0),
                                          .per_hour = 3600 * text_.number("vehicles_unit_distance_cost", index, 1)},
                                   .max_travel_time = time("vehicles_max_distance", index, fleet::kNoLimit),
                                   .max_duration = time("vehicles_max_duration", index, fleet::kNoLimit)};
        FleetRequest::Vehicle& vehicle = request_.vehicles.emplace_back(
            FleetRequest::Vehicle{{index + 1}, rules, "The vehicle", {.index = depot}, {.index = depot}});
        if (!text_.has("vehicles_reload_depot")) return;
        const VrplibText::Rows& rows = text_.rows("vehicles_reload_depot");
        for (std::size_t i = 1; index < rows.size() && i < rows[index].size(); ++i)
            vehicle.depots.push_back({.index = place_numbered(rows[index][i])});
    }

    VrplibText text_;
    std::size_t size_ = 0;
    Matrix::Rounding rounding_;
    std::vector<std::size_t> depots_;
    FleetRequest request_;
};

}  // namespace

bool is_vrplib(std::string_view text) {
    const std::string key = lower_case(trim(cut(trim(text.substr(0, 1000)), ':').first));
    return is_one_of(key, {"name", "comment", "type", "dimension"});
}

FleetRequest read_vrplib(std::string_view text, std::string_view source) { return VrplibReader{text, source}.read(); }

std::string spell_vrplib_solution(const FleetResult& result) {
    std::string text;
    for (const FleetResult::Route& route : result.routes) {
        text += fmt::format("Route #{}:", route.vehicle.id);
        for (const FleetStep& step : route.steps) {
            if ((step.is_task() || step.type == FleetStep::Type::reload) && step.location.index)
                text += fmt::format(" {}", *step.location.index);
        }
        text += '\n';
    }
    return text + fmt::format("Cost: {:.0f}\n", result.objective);
}

}  // namespace chemin
