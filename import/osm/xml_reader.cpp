#include "import/osm/xml_reader.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <stdexcept>

#include "import/tags/tags.hpp"

namespace chemin {
namespace {

/// The attributes of one element, as Expat lists them.
struct Attributes {
    const char** names_and_values;

    std::string_view operator[](std::string_view name) const {
        for (const char** pair = names_and_values; *pair != nullptr; pair += 2) {
            if (pair[0] == name) return pair[1];
        }
        return "";
    }

    template <class T>
    T number(std::string_view name) const {
        if (const std::optional<T> parsed = parse_number<T>(trim((*this)[name]))) return *parsed;
        throw std::runtime_error{fmt::format("{}={} is no number", name, quote((*this)[name]))};
    }

    std::optional<Coordinate> place() const {
        if ((*this)["lon"].empty() || (*this)["lat"].empty()) return std::nullopt;
        const auto lon = number<double>("lon");
        const auto lat = number<double>("lat");
        return std::abs(lon) <= 180 && std::abs(lat) <= 90 ? std::optional{Coordinate::degrees(lon, lat)}
                                                           : std::nullopt;
    }
};

std::optional<OsmType> type_named(std::string_view name) {
    for (const OsmType type : {OsmType::node, OsmType::way, OsmType::relation}) {
        if (name == name_of(type)) return type;
    }
    return std::nullopt;
}

/// Overpass's `out tags geom` gives no ids of nodes. An id is then made of the place, so that ways still meet.
OsmElement::WayNode way_node(Attributes attributes) {
    const std::optional<Coordinate> place = attributes.place();
    if (!attributes["ref"].empty()) return {OsmId{attributes.number<std::int64_t>("ref")}, place};
    if (!place) return {};
    return {OsmId{-(((place->y + Coordinate::kHalfTurn / 2) << 32) + place->x + Coordinate::kHalfTurn)}, place};
}

}  // namespace

class XmlReader::Parser {
public:
    std::string timestamp;

    explicit Parser(const ElementVisitor& visit) : visit_{visit} {
        XML_SetUserData(expat_.get(), this);
        XML_SetElementHandler(
            expat_.get(),
            [](void* self, const char* name, const char** attributes) {
                call(self, &Parser::open, name, Attributes{attributes});
            },
            [](void* self, const char* name) { call(self, &Parser::close, name); });
        XML_SetCharacterDataHandler(expat_.get(), [](void* self, const char* text, int size) {
            call(self, &Parser::read_text, std::string_view{text, static_cast<std::size_t>(size)});
        });
    }

    void feed(std::string_view bytes) {
        const auto status =
            XML_Parse(expat_.get(), bytes.data(), static_cast<int>(bytes.size()), bytes.empty() ? 1 : 0);
        if (failure_) std::rethrow_exception(failure_);
        if (status == XML_STATUS_OK) return;
        throw std::runtime_error{fmt::format("line {}: {}", XML_GetCurrentLineNumber(expat_.get()),
                                             XML_ErrorString(XML_GetErrorCode(expat_.get())))};
    }

private:
    /// An exception must not pass through Expat, which is written in C.
    static void call(void* self, auto handler, auto... arguments) noexcept {
        Parser& parser = *static_cast<Parser*>(self);
        try {
            if (!parser.failure_) (parser.*handler)(arguments...);
        } catch (...) {
            parser.failure_ = std::current_exception();
        }
    }

    void open(std::string_view name, Attributes attributes) {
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
        element_.reset({type, OsmId{attributes.number<std::int64_t>("id")}});
        element_.revision = {is_one_of(action, {"modify", "delete"}),
                             parse_number<std::uint32_t>(attributes["version"]).value_or(0)};
        element_.is_deleted = action == "delete" || attributes["visible"] == "false" || section_ == "delete";
        if (type == OsmType::node) element_.place = attributes.place();
    }

    void open_part(std::string_view name, Attributes attributes) {
        if (name == "tag") {
            append_tag(element_.tags, attributes["k"], attributes["v"]);
        } else if (name == "nd") {
            element_.nodes.push_back(way_node(attributes));
        } else if (const std::optional<OsmType> type = type_named(attributes["type"]); type && name == "member") {
            element_.members.push_back(
                {{*type, OsmId{attributes.number<std::int64_t>("ref")}}, std::string{attributes["role"]}});
        }
    }

    void read_text(std::string_view text) {
        if (section_ == "remark") remark_ += text;
    }

    void close(std::string_view /*name*/) {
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
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> expat_{XML_ParserCreate(nullptr), XML_ParserFree};
    std::exception_ptr failure_;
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
