#include "import/speeds/learnt_speeds.hpp"

#include <fmt/format.h>

#include "support/csv.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

constexpr std::string_view kSignature = "chemin-speeds";
constexpr std::int64_t kVersion = 1;
constexpr std::int64_t kHighestId = std::int64_t{1} << 52;

/// The cells of one row after its first.
class Cells {
public:
    explicit Cells(std::span<const std::string> row) : rest_{row.subspan(1)} {}

    bool empty() const { return rest_.empty(); }
    std::string_view text() {
        if (empty()) throw Error{"the row is cut short"};
        return std::exchange(rest_, rest_.subspan(1)).front();
    }
    std::int64_t whole(std::int64_t least, std::int64_t most) {
        return within(parse_number<std::int64_t>(text()), least, most);
    }
    double number(double least, double most) { return within(parse_decimal_cell(text()), least, most); }

    /// Each id after the first is the difference from the one before.
    std::vector<OsmId> nodes() {
        std::vector<OsmId> ids;
        for (std::int64_t id = 0; !empty() || ids.size() < 2;) {
            id = within(std::optional{id + whole(-2 * kHighestId, 2 * kHighestId)}, -kHighestId, kHighestId);
            ids.push_back(OsmId{id});
        }
        return ids;
    }

private:
    template <class T>
    static T within(std::optional<T> value, T least, T most) {
        if (!value || !(*value >= least && *value <= most))
            throw Error{fmt::format("a cell is not a number from {} to {}", least, most)};
        return *value;
    }

    std::span<const std::string> rest_;
};

LearntSpeeds::Speed read_speed(Cells& cells, std::size_t curves) {
    const double km_per_hour = cells.number(0, 400);
    const std::int64_t curve = cells.whole(0, static_cast<std::int64_t>(curves));
    if (km_per_hour > 0 && km_per_hour < 0.01) throw Error{"a speed is too low"};
    return {km_per_hour, curve == 0 ? CurveId{} : CurveId{curve - 1}};
}

void read_row(std::string_view kind, Cells cells, LearntSpeeds& learnt) {
    if (kind == kSignature) {
        if (cells.whole(1, 1'000'000) > kVersion) throw Error{"this file is of a later release of Chemin"};
        learnt.profile = cells.text();
        const std::optional<TravelMode> mode = named<TravelMode>(kTravelModeNames, cells.text());
        if (!mode) throw Error{"the travel mode is not known"};
        learnt.mode = *mode;
    } else if (kind == "periods" && learnt.curves.empty()) {
        for (std::uint8_t& period : learnt.periods)
            period = static_cast<std::uint8_t>(cells.whole(0, kHoursPerWeek - 1));
    } else if (kind == "curve") {
        std::vector<std::uint16_t>& curve = learnt.curves.emplace_back(learnt.period_count());
        for (std::uint16_t& pace : curve) pace = static_cast<std::uint16_t>(cells.whole(1, 60'000));
    } else if (kind == "road") {
        const BothWays<LearntSpeeds::Speed> speeds{read_speed(cells, learnt.curves.size()),
                                                   read_speed(cells, learnt.curves.size())};
        learnt.stretches.push_back({cells.nodes(), speeds});
    } else if (kind == "turn") {
        const Duration delay = Duration::nearest(cells.number(0, 86'400));
        const std::vector<OsmId> nodes = cells.nodes();
        if (nodes.size() != 3) throw Error{"a turn has three nodes"};
        learnt.turns.push_back({{nodes[0], nodes[1], nodes[2]}, delay});
    } else {
        throw Error{fmt::format("a row cannot start with {} here", quote(printable(kind)))};
    }
    if (!cells.empty()) throw Error{"the row is too long"};
}

void append_nodes(std::string& text, std::span<const OsmId> nodes) {
    std::int64_t last = 0;
    for (const OsmId node : nodes) {
        const auto id = static_cast<std::int64_t>(node);
        fmt::format_to(std::back_inserter(text), ",{}", id - std::exchange(last, id));
    }
    text += '\n';
}

}  // namespace

bool LearntSpeeds::recognises(std::string_view text) {
    return text.substr(0, kByteOrderMark.size() + 1 + kSignature.size()).find(kSignature) != std::string_view::npos;
}

LearntSpeeds LearntSpeeds::parse(std::string_view text, std::string_view source) {
    LearntSpeeds learnt;
    CsvReader reader{text, text[std::min(text.find_first_of(kCsvSeparators), text.size() - 1)]};
    for (std::vector<std::string> row; reader.next(row);) {
        if (row.front() == "end") return learnt;
        try {
            read_row(row.front(), Cells{row}, learnt);
        } catch (const Error& error) {
            throw Error{fmt::format("{}, line {}: {}", source, reader.line(), error.what())};
        }
    }
    throw Error{fmt::format("{}: the file is cut short", source)};
}

std::string LearntSpeeds::spell() const {
    std::string text = fmt::format("{},{},{},{}\nperiods,{}\n", kSignature, kVersion, profile,
                                   kTravelModeNames[static_cast<std::size_t>(mode)], fmt::join(periods, ","));
    const auto out = std::back_inserter(text);
    for (const std::vector<std::uint16_t>& curve : curves) fmt::format_to(out, "curve,{}\n", fmt::join(curve, ","));
    for (const Stretch& stretch : stretches) {
        text += "road";
        for (const Speed speed : {stretch.speeds.forward, stretch.speeds.backward})
            fmt::format_to(out, ",{:.3g},{}", speed.km_per_hour, speed.curve.valid() ? speed.curve.value + 1 : 0);
        append_nodes(text, stretch.nodes);
    }
    for (const Turn& turn : turns) {
        fmt::format_to(out, "turn,{:.1f}", turn.delay.units());
        append_nodes(text, turn.nodes);
    }
    return text + "end\n";
}

}  // namespace chemin
