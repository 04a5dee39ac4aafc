#include <fmt/core.h>

#include <utility>

#include "formats/input/coordinates.hpp"
#include "formats/input/place_file.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "support/xml_parser.hpp"

namespace chemin {
namespace {

/// Reads GPX 1.0 and 1.1. A route counts as a track, unless the file has real ones.
class GpxParser : public XmlParser {
public:
    PlaceFile finish() && {
        if (file_.tracks.empty()) file_.tracks = std::move(routes_);
        return std::move(file_);
    }

private:
    static bool is_point(std::string_view name) { return is_one_of(name, {"wpt", "rtept", "trkpt"}); }

    void open(std::string_view prefixed, Attributes attributes) override {
        const std::string_view name = prefixed.substr(prefixed.find(':') + 1);
        if (path_.empty() && name != "gpx")
            throw std::runtime_error{fmt::format("it starts with <{}>, not <gpx>", printable(name.substr(0, 40)))};
        if (extension_depth_ > 0 || name == "extensions") {
            ++extension_depth_;
            return;
        }
        path_.emplace_back(name);
        text_.clear();
        if (is_point(name)) point_ = read_point(attributes);
    }

    ListedPlace read_point(Attributes attributes) const {
        ListedPlace point{.line = line()};
        const std::optional<double> lon = parse_decimal_cell(attributes["lon"]);
        const std::optional<double> lat = parse_decimal_cell(attributes["lat"]);
        try {
            if (!lon || !lat) throw Refusal{Code::invalid_value, "The point needs numbers for lon and lat"};
            point.location = checked_coordinate(*lon, *lat);
        } catch (const Refusal& refusal) {
            point.fault = refusal;
        }
        return point;
    }

    void read_text(std::string_view text) override {
        if (extension_depth_ == 0) text_ += text;
    }

    void close(std::string_view /*prefixed*/) override {
        if (extension_depth_ > 0) {
            --extension_depth_;
            return;
        }
        const std::string name = std::move(path_.back());
        path_.pop_back();
        const std::string_view parent = path_.empty() ? std::string_view{} : path_.back();
        if (is_point(parent) && name == "name") point_.label = trim(text_);
        if (is_point(parent) && name == "time") point_.time = trim(text_);
        if (is_one_of(parent, {"trk", "rte"}) && name == "name") track_name_ = trim(text_);
        if (is_point(name)) (name == "wpt" ? file_.points : points_).push_back(std::exchange(point_, {}));
        if (is_one_of(name, {"trkseg", "trk", "rte"}) && !points_.empty())
            segments_.push_back({{}, segments_.size() + 1, std::exchange(points_, {})});
        if (!is_one_of(name, {"trk", "rte"})) return;
        for (Track& segment : std::exchange(segments_, {})) {
            segment.name = track_name_;
            (name == "trk" ? file_.tracks : routes_).push_back(std::move(segment));
        }
        track_name_.clear();
    }

    PlaceFile file_;
    std::vector<Track> routes_;
    std::vector<std::string> path_;    ///< The elements that are open.
    std::size_t extension_depth_ = 0;  ///< Each maker has its own extensions, some with a `name` or a `time`.
    std::string text_;

    // What is being read.
    ListedPlace point_;
    std::vector<ListedPlace> points_;
    std::vector<Track> segments_;
    std::string track_name_;
};

}  // namespace

PlaceFile parse_gpx(std::string_view text) {
    constexpr std::size_t kPiece = 1 << 20;
    GpxParser parser;
    for (std::size_t at = 0; at < text.size(); at += kPiece) parser.feed(text.substr(at, kPiece));
    parser.feed({});
    return std::move(parser).finish();
}

}  // namespace chemin
