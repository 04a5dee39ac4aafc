#include "formats/fleet/plan_writer.hpp"

#include <fmt/format.h>

#include "formats/json/geojson.hpp"

namespace chemin {
namespace {

class PlanWriter {
public:
    PlanWriter(Buffer& body, const FleetResult& result) : json_{body}, result_{result} {}

    void write() {
        json_.object([&] {
            json_.member("code", 0);
            if (result_.date) json_.member("date", result_.date->day);
            if (!result_.unread_columns.empty())
                json_.key("unread_columns").array([&] {
                    std::ranges::for_each(result_.unread_columns, [&](const std::string& name) { json_.value(name); });
                });
            json_.key("summary").object([&] { write_summary(); });
            write_each("unassigned", result_.unassigned, &PlanWriter::write_unassigned);
            write_each("routes", result_.routes, &PlanWriter::write_route);
        });
    }

private:
    void write_each(std::string_view key, const auto& items, auto write_members) {
        json_.key(key).array([&] {
            for (const auto& item : items) json_.object([&] { (this->*write_members)(item); });
        });
    }

    /// An id may need all 64 bits.
    void write_id(std::string_view key, std::uint64_t id) {
        json_.key(key).raw(20, [&](char* out) { return fmt::format_to(out, "{}", id); });
    }

    void write_label(std::string_view key, const FleetLabel& label) {
        write_id(key, label.id);
        if (!label.description.empty()) json_.member("description", label.description);
        if (label.cells.empty()) return;
        json_.key("columns").array([&] {
            for (std::size_t i = 0; i < label.cells.size(); ++i) {
                json_.object([&] {
                    json_.member("name", result_.columns[i]);
                    json_.member("value", label.cells[i]);
                });
            }
        });
    }

    void write_location(const FleetLocation& location) {
        if (location.coordinate) json_.member("location", *location.coordinate);
        if (location.index) json_.member("location_index", *location.index);
        if (!location.stance) return;
        json_.member("road_location", location.stance->on_road);
        json_.member("bearing", int{location.stance->bearing});
    }

    void write_amount(std::string_view key, const fleet::Amount& amount) {
        if (amount.empty()) return;
        json_.key(key).array([&] {
            for (const std::int64_t parts : amount)
                result_.parts_of_unit == 1 ? json_.value(parts) : json_.value(result_.in_units(parts));
        });
    }

    void write_violation(const FleetViolation& violation) {
        json_.member("cause", violation.cause);
        if (violation.duration) json_.member("duration", *violation.duration);
    }

    void write_times(const auto& holder) {
        json_.member("setup", holder.setup);
        json_.member("service", holder.service);
        json_.member("duration", holder.duration);
        json_.member("waiting_time", holder.waiting_time);
        if (result_.has_distances) json_.member("distance", holder.distance);
        write_each("violations", holder.violations, &PlanWriter::write_violation);
    }

    void write_sums(const FleetResult::Totals& totals) {
        json_.member("cost", totals.cost);
        if (totals.price) json_.member("price", Rounded<4>{*totals.price});
        write_amount("delivery", totals.delivery);
        write_amount("amount", totals.delivery);
        write_amount("pickup", totals.pickup);
        json_.member("priority", totals.priority);
        write_times(totals);
    }

    void write_summary() {
        json_.member("routes", result_.routes.size());
        json_.member("unassigned", result_.unassigned.size());
        write_sums(result_.summary);
        json_.member("objective", std::llround(result_.objective));
        json_.key("computing_times").object([&] {
            json_.member("loading", std::llround(1000 * result_.loading_seconds));
            json_.member("solving", std::llround(1000 * result_.solving_seconds));
            json_.member("routing", std::llround(1000 * result_.routing_seconds));
        });
    }

    void write_unassigned(const FleetResult::Unassigned& task) {
        write_label("id", task.label);
        json_.member("type", name_of(task.type));
        write_location(task.location);
        json_.member("reason", task.reason);
        json_.member("detail", task.detail);
        if (task.holder) write_id("on_vehicle", task.holder->id);
    }

    void write_route(const FleetResult::Route& route) {
        write_label("vehicle", route.vehicle);
        write_sums(route);
        write_each("steps", route.steps, &PlanWriter::write_step);
        if (!route.line.empty()) write_line(json_.key("geometry"), route.line, Geometries::polyline);
    }

    void write_step(const FleetStep& step) {
        json_.member("type", name_of(step.type));
        if (step.label) write_label("id", *step.label);
        if (step.label && step.is_task()) write_id("job", step.label->id);
        if (step.goods_of) json_.member("for", name_of(*step.goods_of));
        write_location(step.location);
        if (step.offset) json_.member("offset", Rounded<1>{*step.offset});
        json_.member("arrival", step.arrival);
        write_amount("load", step.load);
        write_times(step);
        if (step.lateness > 0) json_.member("lateness", step.lateness);
        if (step.is_done) json_.member("done", true);
        if (step.is_on_board) json_.member("on_board", true);
    }

    Json json_;
    const FleetResult& result_;
};

}  // namespace

void write_fleet_plan(Buffer& body, const FleetResult& result) { PlanWriter{body, result}.write(); }

void write_fleet_refusal(Buffer& body, const Refusal& refusal) {
    constexpr int kInputError = 2;
    constexpr int kRoutingError = 3;
    Json json{body};
    json.object([&] {
        json.member("code", refusal.code() == Code::no_segment || refusal.code() == Code::no_route ? kRoutingError
                                                                                                   : kInputError);
        json.member("error", refusal.what());
    });
}

}  // namespace chemin
