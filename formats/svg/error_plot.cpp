#include "formats/svg/error_plot.hpp"

#include <fmt/format.h>

namespace chemin {
namespace {

constexpr double kPanelSide = 340;

/// In minutes: a round number above nearly all trips.
double end_of_axes(std::span<const LearningResult::Sample> samples) {
    std::vector<double> minutes{1};
    for (const LearningResult::Sample& sample : samples) minutes.push_back(sample.observed / 60);
    const auto high = minutes.begin() + std::ssize(minutes) * 99 / 100;
    std::ranges::nth_element(minutes, high);
    const double step = std::pow(10, std::floor(std::log10(*high)));
    return std::ceil(*high / step) * step;
}

std::string draw_panel(const LearningResult& result, bool is_after) {
    const double end = end_of_axes(result.samples);
    const api::Learning::Accuracy accuracy = is_after ? result.after : result.before;
    std::string svg = fmt::format(
        "<g transform='translate({} 40)'>\n<text y='-14' font-size='14'>{}: an error of {:.1f}%, and a ratio of "
        "{:.2f}</text>\n",
        is_after ? 450 : 55, is_after ? "After" : "Before", 100 * accuracy.error, accuracy.ratio);
    const auto out = std::back_inserter(svg);
    for (int tick = 0; tick <= 5; ++tick) {
        const double at = kPanelSide * tick / 5;
        fmt::format_to(out,
                       "<path d='M{0} 0V{2}M0 {1}H{2}' stroke='#ddd'/><text x='{0}' y='{2}' dy='16' "
                       "text-anchor='middle'>{3:g}</text>"
                       "<text x='-6' y='{1}' dy='4' text-anchor='end'>{3:g}</text>\n",
                       at, kPanelSide - at, kPanelSide, end * tick / 5);
    }
    svg += "<path stroke-width='3' stroke-linecap='round' opacity='.45' d='";
    for (const LearningResult::Sample& sample : result.samples) {
        const double x = kPanelSide * sample.observed / 60 / end;
        const double y = kPanelSide * (is_after ? sample.after : sample.before) / 60 / end;
        if (y > 0 && std::max(x, y) <= kPanelSide) fmt::format_to(out, "M{:.1f} {:.1f}h0", x, kPanelSide - y);
    }
    return svg +
           fmt::format(
               "' stroke='{0}'/>\n<path d='M0 {1}L{1} 0' stroke='black'/>\n<text x='{2}' y='{1}' dy='36' "
               "text-anchor='middle'>true minutes</text>"
               "<text transform='translate(-36 {2}) rotate(-90)' text-anchor='middle'>predicted minutes</text>\n</g>\n",
               is_after ? "#0072b2" : "#d55e00", kPanelSide, kPanelSide / 2);
}

}  // namespace

std::string plot_errors(const LearningResult& result) {
    return "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 810 430' font-family='sans-serif' font-size='12'>\n"
           "<rect width='810' height='430' fill='white'/>\n" +
           draw_panel(result, false) + draw_panel(result, true) + "</svg>\n";
}

}  // namespace chemin
