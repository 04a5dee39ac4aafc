#include "import/osm/xml_reader.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "import/tags/tags.hpp"
#include "support/xml_parser.hpp"

namespace chemin {
namespace {

template <class T>
T number_in(XmlParser::Attributes attributes, std::string_view name) {
    if (const std::optional<T> parsed = parse_number<T>(trim(attributes[name]))) return *parsed;
    throw std::runtime_error{fmt::format("{}={} is no number", name, quote(attributes[name]))};
}

OsmId id_in(XmlParser::Attributes attributes, std::string_view name) {
    return OsmId{number_in<std::int64_t>(attributes, name)};
}

std::optional<Coordinate> place_in(XmlParser::Attributes attributes) {
    if (attributes["lon"].empty() || attributes["lat"].empty()) return std::nullopt;
    const auto lon = number_in<double>(attributes, "lon");
    const auto lat = number_in<double>(attributes, "lat");
    return std::abs(lon) <= 180 && std::abs(lat) <= 90 ? std::optional{Coordinate::degrees(lon, lat)} : std::nullopt;
}

std::optional<OsmType> type_named(std::string_view name) {
    for (const OsmType type : {OsmType::node, OsmType::way, OsmType::relation}) {
        if (name == name_of(type)) return type;
    }
    return std::nullopt;
}

/// Overpass's `out tags geom` gives no ids of nodes. An id is then made of the place, so that ways still meet.
OsmElement::WayNode way_node(XmlParser::Attributes attributes) {
    const std::optional<Coordinate> place = place_in(attributes);
    if (!attributes["ref"].empty()) return {id_in(attributes, "ref"), place};
    if (!place) return {};
    return {OsmId{-(((place->y + Coordinate::kHalfTurn / 2) << 32) + place->x + Coordinate::kHalfTurn)}, place};
}

}  // namespace

class XmlReader::Parser : public XmlParser {
public:
    std::string timestamp;

    explicit Parser(const ElementVisitor& visit) : visit_{visit} {}

private:
    void open(std::string_view name, Attributes attributes) override {
        if (++depth_ == 1 && name != "osm" && name != "osmChange")
            throw std::runtime_error{fmt::format("it starts with <{}>, not <osm>", printable(name.substr(0, 40)))};
        if (depth_ == 1 || (depth_ == 2 && name == "meta"))
            timestamp = attributes[depth_ == 1 ? "timestamp" : "osm_base"];
        if (object_depth_ > 0) {
            if (depth_ == object_depth_ + 1) open_part(name, attributes);
        } else if (const std::optional<OsmType> type = type_named(name)) {
            open_object(*type, attributes);
        } else if (depth_ == 2) {
            section_ = name;
            remark_.clear();
        }
    }

    void open_object(OsmType type, Attributes attributes) {
        const std::string_view action = attributes["action"];
        object_depth_ = depth_;
        element_.reset({type, id_in(attributes, "id")});
        element_.revision = {is_one_of(action, {"modify", "delete"}),
                             parse_number<std::uint32_t>(attributes["version"]).value_or(0)};
        element_.is_deleted = action == "delete" || attributes["visible"] == "false" || section_ == "delete";
        if (type == OsmType::node) element_.place = place_in(attributes);
    }

    void open_part(std::string_view name, Attributes attributes) {
        if (name == "tag") {
            append_tag(element_.tags, attributes["k"], attributes["v"]);
        } else if (name == "center") {
            element_.place = place_in(attributes);
        } else if (name == "nd") {
            element_.nodes.push_back(way_node(attributes));
        } else if (const std::optional<OsmType> type = type_named(attributes["type"]); type && name == "member") {
            element_.members.push_back({{*type, id_in(attributes, "ref")}, std::string{attributes["role"]}});
        }
    }

    void read_text(std::string_view text) override {
        if (section_ == "remark") remark_ += text;
    }

    void close(std::string_view /*name*/) override {
        if (depth_ == object_depth_) {
            object_depth_ = 0;
            visit_(element_);
        }
        if (--depth_ > 1) return;
        section_.clear();
        // Overpass ends a reply in good form when it runs out of time or memory, and says so only here.
        if (trim(remark_).starts_with("runtime error"))
            throw std::runtime_error{
                fmt::format("the download is incomplete, since Overpass stopped with {}; ask for a smaller area or a "
                            "higher timeout",
                            quote(printable(trim(remark_))))};
    }

    const ElementVisitor& visit_;
    std::size_t depth_ = 0;
    std::size_t object_depth_ = 0;  ///< 0 outside a node, way or relation.
    std::string section_;           ///< The element below the root, if that is no object.
    std::string remark_;
    OsmElement element_;
};

XmlReader::XmlReader(const ElementVisitor& visit) : parser_{std::make_unique<Parser>(visit)} {}
XmlReader::~XmlReader() = default;
const std::string& XmlReader::timestamp() const { return parser_->timestamp; }
void XmlReader::feed(std::string_view bytes) { parser_->feed(bytes); }

}  // namespace chemin
