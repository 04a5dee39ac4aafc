#include "formats/fleet/stop_file.hpp"

#include <fmt/core.h>

#include "formats/input/place_columns.hpp"
#include "formats/input/place_file.hpp"
#include "graph/calendar.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// Those that follow `lon` and `lat`.
enum StopColumn : std::size_t {
    kLabel = 2,
    kDemand,
    kPickup,
    kService,
    kEarliest,
    kLatest,
    kPriority,
    kSkills,
    kRelease,
    kPrize,
    kLateCost,
    kAfter,
    kDone,
    kStopColumnCount,
};

Schema schema_of_stops(bool takes_addresses) {
    using enum Schema::Type;
    using namespace fleet_sheet;
    Schema::Column of_service = column_of_spans({"service", "servicetime"});
    of_service.other_names.push_back({{"minutes"}, 60});
    return schema_of_places(
        {
            {.other_names{kLabelKeys}},
            {"demand",
             amount,
             {{"delivery", "amount", "quantity", "load", "parcels", "weight", "weightkg", "demandkg", "kg"}},
             0,
             kLargestLoad},
            {"pickup", amount, {}, 0, kLargestLoad},
            of_service,
            column_of_times("earliest",
                            {{"from", "open", "opens", "start", "windowstart", "timewindowstart", "twstart"}}),
            column_of_times("latest",
                            {{"to", "until", "close", "closes", "end", "windowend", "timewindowend", "twend"}}),
            {"priority", measure, {}, 0, 100},
            {"skills"},
            column_of_times("release"),
            {"prize", amount, {}, 0, 4e9},
            {"late_cost", amount, {}, 0, 4e9},
            {"after"},
            {"done"},
        },
        takes_addresses);
}

class StopFileReader {
public:
    StopFileReader(std::string_view text, std::string_view source, SheetProblem vehicles, const Transaction* map)
        : table_{text, source, schema_of_stops(map != nullptr)},
          source_{source},
          map_{map},
          problem_{std::move(vehicles)} {
        for (const FleetRequest::Vehicle& vehicle : problem_.request.vehicles)
            shifts_ = {std::min(shifts_.open, vehicle.rules.shift.open),
                       std::max(shifts_.close, vehicle.rules.shift.close)};
    }

    FleetRequest read(Duration usual_service) && {
        FleetRequest& request = problem_.request;
        std::vector<std::size_t> kept;
        for (std::size_t i = 0; i < table_.header().size(); ++i) {
            bool is_kept = !table_.header()[i].empty();
            for (std::size_t column = 0; column < kStopColumnCount; ++column) is_kept &= table_.index_of(column) != i;
            if (!is_kept) continue;
            kept.push_back(i);
            request.columns.push_back(table_.header()[i]);
        }
        const PlaceColumns place{table_};
        table_.for_each_row([&](TableReader::Row& row) {
            if (request.tasks.size() == FleetRequest::kMostTasks)
                throw Error{fmt::format("more than the limit of {} stops", FleetRequest::kMostTasks)};
            const fleet_sheet::RowCells cells{table_, row};
            const FleetLocation location{place.read(row, map_), {}, fmt::format("{}, line {}", source_, row.line)};
            FleetLabel label{request.tasks.size() + 1, std::string{cells.text(kLabel)}};
            for (const std::size_t i : kept) label.cells.push_back(row.cells[i]);
            request.tasks.push_back({std::move(label), rules_of(cells, usual_service), location, cells.flag(kDone)});
            request.names_done |= !cells.text(kDone).empty();
            predecessors_.emplace_back(cells.text(kAfter));
        });
        link_stops();
        return std::move(request);
    }

private:
    fleet::Task rules_of(const fleet_sheet::RowCells& cells, Duration usual_service) {
        const auto amount = [&](StopColumn column, double usual) {
            return fleet::Amount{std::llround(cells.number(column).value_or(usual) * fleet_sheet::kPartsOfUnit)};
        };
        fleet::Task rules;
        rules.delivery = amount(kDemand, table_.index_of(kDemand) || table_.index_of(kPickup) ? 0 : 1);
        rules.pickup = amount(kPickup, 0);
        rules.stay.service = cells.span(kService).value_or(usual_service);
        rules.priority = static_cast<int>(cells.number(kPriority).value_or(0));
        rules.skills = problem_.skills.parse(cells.text(kSkills));
        rules.windows = within_shifts(cells.window(kEarliest, kLatest));
        if (const std::optional<Duration> release = cells.time(kRelease))
            rules.release = within_shifts({*release}).list.front().open;
        // Money counts in hundredths, as in the file of vehicles.
        if (const std::optional<double> prize = cells.number(kPrize)) rules.prize = 100 * *prize;
        if (rules.prize && rules.priority > 0) throw Error{"a stop has either a prize or a priority"};
        if (const std::optional<double> cost = cells.number(kLateCost); cost && !cells.text(kLatest).empty())
            rules.soften(100 * *cost, fleet::kNoLimit);
        return rules;
    }

    /// A time of day comes again after midnight, if a shift lasts until then.
    fleet::Windows within_shifts(fleet::Window window) const {
        const bool has_end = window.close < fleet::kNoLimit;
        const fleet::Window next{window.open + kDay, has_end ? window.close + kDay : window.close};
        if (shifts_.close == fleet::kNoLimit || next.open > shifts_.close || window == fleet::Window{})
            return {{window}};
        if (window.close < shifts_.open) return {{{window.open == Duration{} ? Duration{} : next.open, next.close}}};
        if (!has_end) return {{window.open < shifts_.open && are_all_at_night_ ? next : window}};
        return window.open > Duration{} && window.close < next.open ? fleet::Windows{{window, next}}
                                                                    : fleet::Windows{{window}};
    }

    void link_stops() {
        auto& tasks = problem_.request.tasks;
        std::multimap<std::string, fleet::TaskId> by_name;
        for (const fleet::TaskId id : tasks.ids()) by_name.emplace(lower_case(tasks[id].name()), id);
        for (const fleet::TaskId id : tasks.ids()) {
            if (predecessors_[id].empty()) continue;
            const std::string name = lower_case(predecessors_[id]);
            if (by_name.count(name) != 1)
                throw Error{fmt::format("{}: after is {}, which is not the name of one stop", tasks[id].location.path,
                                        quote(printable(predecessors_[id])))};
            tasks[id].rules.after = {by_name.find(name)->second};
        }
        if (const std::optional<fleet::TaskId> job = problem_.request.find_cycle())
            throw Error{fmt::format("{}: after leads round in a circle", tasks[*job].location.path)};
    }

    TableReader table_;
    std::string_view source_;
    const Transaction* map_;
    SheetProblem problem_;
    fleet::Window shifts_{fleet::kNever, {}};
    bool are_all_at_night_ = std::ranges::all_of(problem_.request.vehicles, [](const FleetRequest::Vehicle& vehicle) {
        return vehicle.rules.shift.close > kDay;
    });
    IdVector<fleet::TaskId, std::string> predecessors_;
};

}  // namespace

FleetRequest parse_stops(std::string_view text, std::string_view source, SheetProblem vehicles, Duration usual_service,
                         const Transaction* map) {
    return StopFileReader{text, source, std::move(vehicles), map}.read(usual_service);
}

}  // namespace chemin
