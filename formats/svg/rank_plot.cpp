#include "formats/svg/rank_plot.hpp"

#include <cassert>

#include <fmt/format.h>

#include "support/xml.hpp"

namespace chemin {
namespace {

constexpr std::array kColours{"#d55e00", "#999999", "#e69f00", "#cc79a7", "#009e73", "#56b4e9", "#0072b2", "#000000"};
constexpr double kLeft = 70;
constexpr double kRight = 650;
constexpr double kTop = 40;
constexpr double kBottom = 400;

struct Axes {
    std::size_t columns;
    int lowest_power = 0;
    int highest_power = 1;

    void make_room_for(const Measurement& measured) {
        const double low = std::log10(std::max(measured.percentile(0.25), 0.01));
        const double high = std::log10(std::max(measured.percentile(0.75), 1.0));
        lowest_power = std::min(lowest_power, static_cast<int>(std::floor(low)));
        highest_power = std::max(highest_power, static_cast<int>(std::ceil(high)));
    }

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
                x(column), kBottom + 20, column + kFirstRankExponent);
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

std::string plot_by_rank(const BenchmarkResult& result) {
    assert(!result.by_rank.empty());
    const Network& network = result.network.stored;
    const std::vector<std::vector<Measurement>>& all = result.by_rank;
    Axes axes{all.front().size()};
    for (const std::vector<Measurement>& series : all) {
        for (const Measurement& measured : series) axes.make_room_for(measured);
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
