#include "cli/row_report.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace chemin {
namespace {

/// The bounds are those of the roads, and a house or a beach may lie a little beyond the last.
bool is_within(const Box& bounds, Coordinate place) {
    constexpr double kMarginMetres = 1000;
    return std::abs(place.lat()) <= 90 && Plane{place}.squared_distance(bounds) <= kMarginMetres * kMarginMetres;
}

}  // namespace

void RowReport::complain(std::string_view file, std::size_t line, std::string_view cause) {
    if (++count_ > kMaxShown) return;
    err_ << printable(fmt::format("{}{}: {}", file, line > 0 ? fmt::format(", line {}", line) : "", cause)) << '\n';
}

void RowReport::complain_of(std::string_view file, const ListedPlace& place, const std::string& cause) {
    complain(file, place.line, place.label.empty() ? cause : quote(place.label) + ": " + cause);
}

bool RowReport::check_bounds(std::string_view file, const ListedPlace& place, bool is_refused) {
    const Box bounds = network_.segments->bounds();
    const Coordinate at = place.location;
    if (is_within(bounds, at)) return false;
    std::string cause = fmt::format("{},{} lies outside the map", at.lon(), at.lat());
    if (is_within(bounds, {at.y, at.x})) cause += ", but would lie inside if longitude and latitude were swapped";
    complain_of(file, place, is_refused ? cause : cause + "; the nearest road is taken");
    return true;
}

void RowReport::check(std::string_view file, const ListedPlace& place, const std::optional<Refusal>& refusal) {
    if (place.fault) return complain_of(file, place, place.fault->what());
    if (!check_bounds(file, place, refusal.has_value()) && refusal) complain_of(file, place, place_complaint(*refusal));
}

void RowReport::finish() {
    if (count_ > kMaxShown) err_ << fmt::format("and {} more such rows\n", count_ - kMaxShown);
    count_ = 0;
}

std::string place_complaint(const Refusal& refusal) {
    if (refusal.code() != Code::no_segment) return refusal.what();
    const std::string_view hint = cut(refusal.what(), ':').second;
    return fmt::format("There is no road near this place{}{}", hint.empty() ? "" : ":", hint);
}

}  // namespace chemin
