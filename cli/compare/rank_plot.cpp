#include "cli/compare/rank_plot.hpp"

#include <bit>

#include <fmt/format.h>

#include "cli/compare/measurement.hpp"
#include "graph/search_tree.hpp"
#include "support/xml.hpp"

namespace chemin {
namespace {

constexpr int kFirstExponent = 2;
constexpr std::array kColours{"#d55e00", "#999999", "#e69f00", "#cc79a7", "#009e73", "#56b4e9", "#0072b2", "#000000"};
constexpr double kLeft = 70;
constexpr double kRight = 650;
constexpr double kTop = 40;
constexpr double kBottom = 400;

/// One list for each power of two.
std::vector<std::vector<Trial>> trials_by_rank(const Costing& costing, std::span<const Trial> starts) {
    const Graph& graph = costing.network().graph;
    std::vector<std::vector<Trial>> trials;
    SearchTree tree;
    for (const Trial& start : starts.first(std::clamp<std::size_t>(5'000'000 / graph.vertex_count(), 5, 100))) {
        tree.reset(graph.vertex_count());
        for (const Seed& source : start.sources) tree.relax(source.vertex, source.cost, {});
        std::size_t rank = 0;
        grow<Direction::forward>(tree, graph, costing, kInfinity, [&](VertexId vertex, Cost) {
            if (!std::has_single_bit(++rank) || std::countr_zero(rank) < kFirstExponent) return;
            const std::size_t column = std::countr_zero(rank) - kFirstExponent;
            trials.resize(std::max(trials.size(), column + 1));
            trials[column].push_back({start.sources, {{vertex}}});
        });
    }
    if (trials.empty()) throw Error{"the graph is too small to plot"};
    return trials;
}

struct Axes {
    std::size_t columns;
    int lowest_power = 0;
    int highest_power = 1;

    double x(std::size_t column) const {
        return kLeft + (kRight - kLeft) * (static_cast<double>(column) + 0.5) / static_cast<double>(columns);
    }
    double y(double microseconds) const {
        return kBottom - (kBottom - kTop) * (std::log10(microseconds) - lowest_power) / (highest_power - lowest_power);
    }

    std::string draw() const {
        std::string svg;
        for (int power = lowest_power; power <= highest_power; ++power) {
            const double time = std::pow(10, power);
            svg += fmt::format(
                "<path d='M{0} {1:.1f}H{2}' stroke='#ddd'/><text x='{3}' y='{1:.1f}' dy='4' "
                "text-anchor='end'>{4:g}</text>\n",
                kLeft, y(time), kRight, kLeft - 6, time);
        }
        for (std::size_t column = 0; column < columns; ++column) {
            svg += fmt::format(
                "<text x='{:.1f}' y='{}' text-anchor='middle'>2<tspan dy='-5' font-size='9'>{}</tspan></text>\n",
                x(column), kBottom + 20, column + kFirstExponent);
        }
        return svg +
               "<text x='360' y='445' text-anchor='middle'>Dijkstra rank</text>\n<text transform='translate(16 220) "
               "rotate(-90)' text-anchor='middle'>query time (µs)</text>\n";
    }
};

/// A line through the medians, and a bar from each lower quartile to the upper.
std::string draw_series(const Axes& axes, std::span<const Measurement> series, std::size_t number) {
    std::string line;
    std::string bars;
    for (std::size_t column = 0; column < series.size(); ++column) {
        const auto y = [&](double share) { return axes.y(series[column].percentile(share)); };
        line += fmt::format("{:.1f},{:.1f} ", axes.x(column), y(0.5));
        bars += fmt::format("M{:.1f} {:.1f}V{:.1f}", axes.x(column), y(0.25), y(0.75));
    }
    return fmt::format(
        "<g stroke='{0}' fill='none'><polyline points='{1}' stroke-width='2'/><path d='{2}' stroke-width='6' "
        "opacity='.35'/><path d='M665 {3}h20' stroke-width='3'/></g><text x='692' y='{3}' dy='4'>{4}</text>\n",
        kColours[number % kColours.size()], line, bars, 50 + 20 * number, name_of(series.front().algorithm));
}

}  // namespace

std::string plot_by_rank(std::span<const Method> methods, std::span<const Trial> starts) {
    const Network& network = methods.front().costing.network();
    const std::vector<std::vector<Trial>> trials = trials_by_rank(methods.front().costing, starts);
    Axes axes{trials.size()};
    std::vector<std::vector<Measurement>> all;
    for (const Method& method : methods) {
        std::vector<Measurement>& series = all.emplace_back();
        for (const std::vector<Trial>& column : trials) {
            const Measurement& measured = series.emplace_back(measure(method, column, trials.front(), 1));
            axes.lowest_power = std::min(
                axes.lowest_power, static_cast<int>(std::floor(std::log10(std::max(measured.percentile(0.25), 0.01)))));
            axes.highest_power = std::max(
                axes.highest_power, static_cast<int>(std::ceil(std::log10(std::max(measured.percentile(0.75), 1.0)))));
        }
    }
    std::string svg = fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 790 460' font-family='sans-serif' font-size='12'>\n<rect "
        "width='790' height='460' fill='white'/>\n<text x='{}' y='22' font-size='14'>{}, {} vertices: median and "
        "quartiles</text>\n{}",
        kLeft, xml_escaped(network.name), network.graph.vertex_count(), axes.draw());
    for (std::size_t i = 0; i < all.size(); ++i) svg += draw_series(axes, all[i], i);
    return svg + "</svg>\n";
}

}  // namespace chemin
