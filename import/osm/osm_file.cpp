#include "import/osm/osm_file.hpp"

#include <fmt/core.h>

#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/o5m_input.hpp>
#include <osmium/io/opl_input.hpp>
#include <osmium/io/pbf_input.hpp>

#include "import/osm/xml_reader.hpp"
#include "import/tags/tags.hpp"
#include "support/error.hpp"
#include "support/file.hpp"
#include "support/parallel.hpp"
#include "support/text_stream.hpp"

namespace chemin {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kBlockBytes = 1 << 16;

/// Throws `Error` if the first bytes are those of a format that has to be converted first.
void refuse_other_formats(const std::filesystem::path& path, std::string_view head) {
    const auto refuse_if = [&](bool is_found, std::string_view format, std::string_view advice) {
        if (is_found) throw Error{fmt::format("{}: this is {}; {}", path.string(), format, advice)};
    };
    const std::string_view text = trim(head.substr(head.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
    const bool is_json = text.starts_with('{') || text.starts_with('[');
    constexpr std::string_view kByOgr = "download the area as .osm.pbf, or convert it with 'ogr2osm FILE'";
    refuse_if(is_json && text.find(R"("elements")") != std::string_view::npos, "Overpass's JSON",
              "ask for XML by [out:xml] in the place of [out:json], as in "
              "curl --data-urlencode 'data=[out:xml];QUERY' OVERPASS/api/interpreter -o roads.osm");
    refuse_if(is_json, "JSON or GeoJSON", kByOgr);
    refuse_if(head.starts_with("SQLite format"), "a GeoPackage or another SQLite file", kByOgr);
    refuse_if(head.starts_with("\0\0\x27\x0a"sv), "a shapefile", kByOgr);
    refuse_if(head.starts_with("PK\3\4"), "a zip archive", "unpack it with 'unzip FILE'");
    refuse_if(head.starts_with("\xfd"
                               "7zXZ"),
              "packed by xz", "unpack it with 'unxz FILE'");
    refuse_if(head.starts_with("\x28\xb5\x2f\xfd"), "packed by zstd", "unpack it with 'unzstd FILE'");
}

std::string format_of(std::string_view head) {
    if (head.substr(0, 32).find("OSMHeader") != std::string_view::npos) return "pbf";
    if (head.starts_with("\xff\xe0\x04o5")) return "o5m";
    const bool is_opl = head.find_first_of("nwr") == 0 && head.find_first_of("-0123456789") == 1;
    return is_opl ? "opl" : "xml";
}

std::optional<Coordinate> place_of(osmium::Location location) {
    return location.valid() ? std::optional{Coordinate{location.x(), location.y()}} : std::nullopt;
}

OsmObject object_of(osmium::item_type type, osmium::object_id_type id) {
    return {static_cast<OsmType>(osmium::item_type_to_char(type)), OsmId{id}};
}

void convert(const osmium::OSMObject& object, OsmElement& element) {
    element.reset(object_of(object.type(), object.id()));
    element.revision = {false, object.version()};
    element.is_deleted = !object.visible();
    for (const osmium::Tag& tag : object.tags()) append_tag(element.tags, tag.key(), tag.value());
    if (object.type() == osmium::item_type::node) {
        element.place = place_of(static_cast<const osmium::Node&>(object).location());
    } else if (object.type() == osmium::item_type::way) {
        for (const osmium::NodeRef& node : static_cast<const osmium::Way&>(object).nodes())
            element.nodes.push_back({OsmId{node.ref()}, place_of(node.location())});
    } else {
        for (const osmium::RelationMember& member : static_cast<const osmium::Relation&>(object).members())
            element.members.push_back({object_of(member.type(), member.ref()), member.role()});
    }
}

}  // namespace

OsmFile::OsmFile(std::filesystem::path path) : path_{std::move(path)} {
    require_content(path_);
    TextStream stream{path_};
    std::string head;
    stream.read(head, kBlockBytes);
    packing_ = stream.packing();
    refuse_other_formats(path_, head);
    format_ = format_of(head);
}

std::string OsmFile::read(EnumSet<Part> parts, Progress& progress, const ElementVisitor& visit) const {
    std::string timestamp;
    translate_errors([&] {
        timestamp = format_ == "xml" ? read_xml(parts, progress, visit) : read_by_osmium(parts, progress, visit);
    });
    return timestamp;
}

void OsmFile::translate_errors(const std::function<void()>& work) const {
    try {
        work();
    } catch (const Error&) {
        throw;
    } catch (const std::exception& error) {
        std::string format = format_;
        std::ranges::transform(format, format.begin(), ::toupper);
        throw Error{
            fmt::format("{}: this is not a whole OpenStreetMap {} file ({})", path_.string(), format, error.what())};
    }
}

std::string OsmFile::read_xml(EnumSet<Part> parts, Progress& progress, const ElementVisitor& visit) const {
    const ElementVisitor visit_if_wanted = [&](const OsmElement& element) {
        const OsmType type = element.object.type;
        if (parts.has(type == OsmType::node ? Part::nodes : type == OsmType::way ? Part::ways : Part::relations))
            visit(element);
    };
    TextStream stream{path_};
    XmlReader reader{visit_if_wanted};
    for (bool has_more = true; has_more;) {
        std::string block;
        has_more = stream.read(block, kBlockBytes);
        if (!block.empty()) reader.feed(block);
        progress.reach(stream.fraction().value_or(0));
    }
    reader.feed({});
    return reader.timestamp();
}

std::string OsmFile::read_by_osmium(EnumSet<Part> parts, Progress& progress, const ElementVisitor& visit) const {
    namespace bits = osmium::osm_entity_bits;
    const auto bit = [&](Part part, bits::type kind) { return parts.has(part) ? kind : bits::nothing; };
    // It unpacks on threads of its own, beside the one that reads and this one.
    osmium::thread::Pool pool{std::max(static_cast<int>(thread_count()) - 2, 1)};
    osmium::io::Reader reader{
        osmium::io::File{absolute(path_).string(), format_ + packing_},
        bit(Part::nodes, bits::node) | bit(Part::ways, bits::way) | bit(Part::relations, bits::relation), pool};
    std::string timestamp = reader.header().get("timestamp");
    OsmElement element;
    while (const osmium::memory::Buffer buffer = reader.read()) {
        for (const osmium::OSMObject& object : buffer.select<osmium::OSMObject>()) {
            convert(object, element);
            visit(element);
        }
        progress.reach(static_cast<double>(reader.offset()) / static_cast<double>(reader.file_size()));
    }
    reader.close();
    return timestamp;
}

}  // namespace chemin
