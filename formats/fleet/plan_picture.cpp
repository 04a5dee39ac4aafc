#include "formats/fleet/plan_picture.hpp"

#include <fmt/format.h>

#include "engine/transaction.hpp"
#include "support/xml.hpp"

namespace chemin {
namespace {

constexpr double kPlanWidth = 1000;
constexpr double kPlanMargin = 30;
constexpr std::size_t kMostNumberedStops = 400;
constexpr std::size_t kMostInLegend = 20;

/// By the golden angle, so that neighbours in the list differ most.
std::string colour_of_route(std::size_t index) { return fmt::format("hsl({},70%,38%)", (215 + index * 137) % 360); }

/// Puts a box of the map into the picture.
class PlanFrame {
public:
    explicit PlanFrame(Box box) : plane_{box.centre()} {
        constexpr double kLeastMetres = 300;
        const Vector extent = plane_.between(box.min, box.max);
        scale_ = (kPlanWidth - 2 * kPlanMargin) / std::max({std::abs(extent.x), 1.3 * extent.y, kLeastMetres});
        height_ = std::max(extent.y * scale_ + 2 * kPlanMargin, kPlanWidth / 3);
    }

    double height() const { return height_; }
    Box box() const {
        const Vector half = Vector{kPlanWidth, height_} * (0.5 / scale_);
        return {plane_.unproject(half * -1), plane_.unproject(half)};
    }
    /// That of a map whose tiles have as many metres to a dot.
    int zoom() const { return std::clamp(static_cast<int>(std::log2(scale_ * 110'000)), 0, 16); }

    Vector at(Coordinate place) const {
        const Vector metres = plane_.project(place);
        return {kPlanWidth / 2 + metres.x * scale_, height_ / 2 - metres.y * scale_};
    }

    /// Points within a dot of the last are left out.
    std::string path(std::span<const Coordinate> line) const {
        std::string text;
        Vector last;
        for (const Coordinate& place : line) {
            const Vector point = at(place);
            if (!text.empty() && &place != &line.back() && dot(point - last, point - last) < 2) continue;
            text += fmt::format("{}{:.0f} {:.0f}", text.empty() ? 'M' : ' ', point.x, point.y);
            last = point;
        }
        return text;
    }

private:
    Plane plane_;
    double scale_;
    double height_;
};

/// Without one along the roads, straight lines join the stops that lie ahead.
std::vector<Coordinate> line_of_plan(const FleetResult::Route& route) {
    if (!route.line.empty()) return coordinates_of(route.line);
    std::vector<Coordinate> line;
    for (const FleetStep& step : route.steps) {
        if (step.location.coordinate && !step.is_done) line.push_back(*step.location.coordinate);
    }
    return line;
}

std::string draw_streets(const Transaction& map, const PlanFrame& frame) {
    const TileContent content = map.tile("", frame.box(), frame.zoom());
    std::string paths;
    for (const EdgeId edge : content.edges)
        paths += frame.path(Shape{content.network.stored.roads.value(), edge}.points());
    return fmt::format("<path d=\"{}\" fill=\"none\" stroke=\"#d4d4d4\"/>\n", paths);
}

std::string draw_stops(const FleetResult::Route& route, const PlanFrame& frame, bool are_numbered) {
    std::string svg;
    std::size_t number = 0;
    for (const FleetStep& step : route.steps) {
        number += step.is_task() ? 1 : 0;
        if (!step.location.coordinate) continue;
        const auto [x, y] = frame.at(*step.location.coordinate);
        if (!step.is_task()) {
            svg +=
                fmt::format("<rect x=\"{:.0f}\" y=\"{:.0f}\" width=\"12\" height=\"12\" fill=\"#222\"/>", x - 6, y - 6);
            continue;
        }
        svg += fmt::format("<circle cx=\"{:.0f}\" cy=\"{:.0f}\" r=\"{}\"{}><title>{}</title></circle>", x, y,
                           are_numbered ? 10 : 2, step.is_done ? " opacity=\".35\"" : "",
                           xml_escaped(step.label.value().name()));
        if (are_numbered)
            svg += fmt::format("<text x=\"{:.0f}\" y=\"{:.0f}\" fill=\"#fff\" text-anchor=\"middle\">{}</text>", x,
                               y + 4, number);
    }
    return svg;
}

}  // namespace

std::string draw_fleet_plan(const FleetResult& result, std::span<const FleetResult::Route> routes,
                            const Transaction* map) {
    const bool is_whole = routes.size() == result.routes.size();
    std::vector<Coordinate> left;
    for (const FleetResult::Unassigned& task : result.unassigned) {
        if (is_whole && task.location.coordinate) left.push_back(*task.location.coordinate);
    }
    Box box;
    std::size_t stops = 0;
    for (const FleetResult::Route& route : routes) {
        for (const Coordinate place : line_of_plan(route)) box.extend(place);
        for (const FleetStep& step : route.steps) {
            if (step.location.coordinate) box.extend(*step.location.coordinate);
        }
        stops += route.steps.size();
    }
    if (routes.empty()) std::ranges::for_each(left, [&](Coordinate place) { box.extend(place); });
    if (box.min.x > box.max.x)
        throw Refusal{Code::invalid_options, "A picture needs a plan whose places have coordinates"};
    const PlanFrame frame{box};
    std::string svg = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {} {:.0f}\" font-family=\"sans-serif\" "
        "font-size=\"12\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
        kPlanWidth, frame.height());
    if (map != nullptr) svg += draw_streets(*map, frame);
    std::string above;
    for (std::size_t i = 0; i < routes.size(); ++i) {
        const std::string colour = colour_of_route(static_cast<std::size_t>(&routes[i] - result.routes.data()));
        svg +=
            fmt::format("<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2.5\" stroke-linejoin=\"round\"/>\n",
                        frame.path(line_of_plan(routes[i])), colour);
        above += fmt::format("<g fill=\"{}\">{}", colour, draw_stops(routes[i], frame, stops <= kMostNumberedStops));
        if (routes.size() > 1 && routes.size() <= kMostInLegend)
            above += fmt::format("<text x=\"8\" y=\"{}\" font-weight=\"bold\">{}</text>", 18 + 16 * i,
                                 xml_escaped(routes[i].vehicle.name()));
        above += "</g>\n";
    }
    for (const Coordinate place : left)
        above += fmt::format("<path d=\"M{:.0f} {:.0f}m-6-6 12 12m0-12-12 12\" stroke=\"#c00\" stroke-width=\"3\"/>\n",
                             frame.at(place).x, frame.at(place).y);
    if (map != nullptr)
        above += fmt::format(
            "<text x=\"{}\" y=\"{:.0f}\" text-anchor=\"end\" fill=\"#555\">© OpenStreetMap contributors</text>\n",
            kPlanWidth - 6, frame.height() - 6);
    return svg + above + "</svg>\n";
}

}  // namespace chemin
