#include "import/osm/extract.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <cassert>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/visitor.hpp>
#include <set>

#include "support/error.hpp"
#include "support/file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

using Version = osmium::object_version_type;

OsmObject object_of(osmium::item_type type, osmium::object_id_type id) {
    return {static_cast<OsmType>(osmium::item_type_to_char(type)), OsmId{id}};
}

/// Packs tags as `Tags` expects them.
std::string pack(const osmium::TagList& tags) {
    std::string packed;
    for (const osmium::Tag& tag : tags) packed.append(tag.key()).append(1, '\0').append(tag.value()).append(1, '\0');
    return packed;
}

/// One OpenStreetMap file, which can be read several times.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path)
        : path_{path}, file_{absolute(path).string(), format_of(path)} {
        require_content(path);
        if (file_.format() == osmium::io::file_format::xml) translate_errors([&] { find_editor_deletions(); });
    }

    const std::filesystem::path& path() const { return path_; }

    /// Whether the object is not marked as deleted.
    bool is_live(const osmium::OSMObject& object) const {
        return object.visible() && (deleted_.empty() || !deleted_.contains(object_of(object.type(), object.id())));
    }

    void read(osmium::osm_entity_bits::type kinds, Progress& progress, auto... handlers) const {
        translate_errors([&] {
            osmium::io::Reader reader{file_, kinds};
            while (osmium::memory::Buffer buffer = reader.read()) {
                osmium::apply(buffer, handlers...);
                progress.reach(static_cast<double>(reader.offset()) / static_cast<double>(reader.file_size()));
            }
            reader.close();
        });
    }

private:
    static std::string format_of(const std::filesystem::path& path) {
        const std::string suffix = lower_case(path.extension().string());
        if (suffix == ".pbf") return "pbf";
        return suffix == ".gz" || suffix == ".bz2" ? "osm" + suffix : "osm";
    }

    /// Runs `work`, and turns libosmium's exceptions into an `Error` that names the file.
    void translate_errors(auto work) const {
        try {
            work();
        } catch (const Error&) {
            throw;
        } catch (const std::exception& error) {
            throw Error{fmt::format("{}: this is not a whole OpenStreetMap {} file ({})", path_.string(),
                                    osmium::io::as_string(file_.format()), error.what())};
        }
    }

    /// JOSM keeps deleted objects in its files, marked by an attribute that libosmium does not read.
    void find_editor_deletions() {
        const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser{XML_ParserCreate(nullptr),
                                                                                  XML_ParserFree};
        XML_SetUserData(parser.get(), &deleted_);
        XML_SetStartElementHandler(parser.get(), [](void* deleted, const char* element, const char** attributes) {
            std::string_view action;
            std::string_view id;
            for (; *attributes != nullptr; attributes += 2) {
                if (attributes[0] == std::string_view{"action"}) action = attributes[1];
                if (attributes[0] == std::string_view{"id"}) id = attributes[1];
            }
            if (action != "delete") return;
            static_cast<std::set<OsmObject>*>(deleted)->insert(
                {static_cast<OsmType>(element[0]), OsmId{parse_number<std::int64_t>(id).value_or(0)}});
        });
        const auto stream = osmium::io::CompressionFactory::instance().create_decompressor(
            file_.compression(), osmium::io::detail::open_for_reading(file_.filename()));
        for (std::string block = stream->read(); !block.empty(); block = stream->read()) {
            // A syntax error is left for libosmium to report in the passes that follow.
            if (XML_Parse(parser.get(), block.data(), static_cast<int>(block.size()), 0) != XML_STATUS_OK) break;
        }
    }

    std::filesystem::path path_;
    osmium::io::File file_;
    std::set<OsmObject> deleted_;
};

struct VersionedWay {
    OsmId id{};
    Version version = 0;
    std::string tags;
    std::vector<OsmId> nodes;
    bool superseded = false;

    std::size_t size() const { return nodes.size(); }
};

struct VersionedRelation : Extract::Relation {
    Version version = 0;
    bool is_multipolygon = false;
    bool superseded = false;

    std::size_t size() const { return members.size(); }
};

/// Sorts by id, and keeps only the highest version of each object. Among equal versions it keeps the one with the most
/// nodes or members, because some tools shorten the objects that they clip.
template <class T>
void keep_latest(std::vector<T>& copies) {
    std::ranges::stable_sort(copies, [](const T& a, const T& b) {
        return std::tuple{a.id, b.version, b.size()} < std::tuple{b.id, a.version, a.size()};
    });
    copies.erase(std::unique(copies.begin(), copies.end(), [](const T& a, const T& b) { return a.id == b.id; }),
                 copies.end());
}

/// Marks the kept copy of `object` as superseded if `object` is a later version, which was deleted or is no longer a
/// road, or if it deletes the same version. `copies` must be sorted by id.
template <class T>
void supersede(std::vector<T>& copies, const osmium::OSMObject& object, bool is_live) {
    const auto copy = std::ranges::lower_bound(copies, OsmId{object.id()}, {}, &T::id);
    if (copy == copies.end() || copy->id != OsmId{object.id()}) return;
    copy->superseded |= object.version() > copy->version || (object.version() == copy->version && !is_live);
}

/// Builds an `Extract`. Call `read_ways`, `read_outlines`, `list_nodes`, `read_nodes` and `finish` in this order, and
/// finish each step for all files before the next.
class ExtractReader {
public:
    ExtractReader(const RoadFilter& is_road, bool wants_multipolygons, Notes& notes)
        : is_road_{is_road}, wants_multipolygons_{wants_multipolygons}, notes_{notes} {}

    void read_ways(const InputFile& input, Progress& progress) {
        input.read(
            osmium::osm_entity_bits::way | osmium::osm_entity_bits::relation, progress,
            [&](const osmium::Way& way) {
                if (admit(input, way, last_way_)) add_way(way);
            },
            [&](const osmium::Relation& relation) {
                if (admit(input, relation, last_relation_)) add_relation(relation);
            });
    }

    /// Reads the member ways of multipolygons. They need their own pass, because they mostly have no tags and come
    /// before their relations in the file.
    void read_outlines(const InputFile& input, Progress& progress) {
        if (outlines_.empty()) return;
        input.read(osmium::osm_entity_bits::way, progress, [&](const osmium::Way& way) {
            if (input.is_live(way) && outlines_.contains(OsmId{way.id()})) keep_way(way);
        });
    }

    void list_nodes() {
        keep_latest(ways_);
        keep_latest(relations_);
        std::vector<OsmId>& ids = extract_.node_ids;
        for (const VersionedWay& way : ways_) ids.insert(ids.end(), way.nodes.begin(), way.nodes.end());
        std::ranges::sort(ids);
        ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
        ids.shrink_to_fit();
        extract_.locations.resize(ids.size());
        node_versions_.resize(ids.size());
        for (const auto& [id, location] : locations_on_ways_) {
            if (const NodeIndex node = find_node(id); node.valid()) extract_.locations[node] = location;
        }
        locations_on_ways_ = {};
    }

    void read_nodes(const InputFile& input, Progress& progress) {
        input.read(
            may_repeat_ ? osmium::osm_entity_bits::nwr : osmium::osm_entity_bits::node, progress,
            [&](const osmium::Node& node) { add_node(input, node); },
            [&](const osmium::Way& way) { supersede(ways_, way, input.is_live(way)); },
            [&](const osmium::Relation& relation) { supersede(relations_, relation, input.is_live(relation)); });
    }

    Extract finish() {
        for (VersionedWay& copy : ways_) {
            if (copy.superseded) continue;
            Extract::Way way{copy.id, std::move(copy.tags), {}};
            way.nodes.reserve(copy.nodes.size());
            for (const OsmId id : std::exchange(copy.nodes, {})) way.nodes.push_back(find_node(id));
            extract_.ways.push_back(std::move(way));
        }
        for (VersionedRelation& copy : relations_) {
            if (!copy.superseded)
                (copy.is_multipolygon ? extract_.multipolygons : extract_.restrictions).push_back(std::move(copy));
        }
        return std::move(extract_);
    }

private:
    bool admit(const InputFile& input, const osmium::OSMObject& object, osmium::object_id_type& last_id) {
        may_repeat_ |= object.id() <= std::exchange(last_id, object.id());
        if (!input.is_live(object)) notes_.add("marked as deleted: left out", object_of(object.type(), object.id()));
        return input.is_live(object);
    }

    void add_way(const osmium::Way& way) {
        const std::string_view highway = way.tags().get_value_by_key("highway", "");
        if (!is_road_(highway, way.tags().get_value_by_key("route", ""))) {
            if (!highway.empty())
                notes_.add("kind of highway that no profile lists: left out", object_of(way.type(), way.id()));
            return;
        }
        keep_way(way);
    }

    void keep_way(const osmium::Way& way) {
        VersionedWay copy{OsmId{way.id()}, way.version(), pack(way.tags()), {}};
        copy.nodes.reserve(way.nodes().size());
        for (const osmium::NodeRef& node : way.nodes()) {
            if (copy.nodes.empty() || copy.nodes.back() != OsmId{node.ref()}) copy.nodes.push_back(OsmId{node.ref()});
            // Overpass's "out geom" puts the locations on the way, and leaves out the nodes.
            if (node.location().valid())
                locations_on_ways_.emplace_back(OsmId{node.ref()}, Coordinate{node.x(), node.y()});
        }
        ways_.push_back(std::move(copy));
    }

    void add_relation(const osmium::Relation& relation) {
        const std::string_view type = relation.tags().get_value_by_key("type", "");
        const bool is_multipolygon = wants_multipolygons_ && type == "multipolygon" &&
                                     is_road_(relation.tags().get_value_by_key("highway", ""), "");
        if (!is_multipolygon && !type.starts_with("restriction")) return;
        VersionedRelation copy{{OsmId{relation.id()}, pack(relation.tags()), {}}, relation.version(), is_multipolygon};
        for (const osmium::RelationMember& member : relation.members()) {
            copy.members.push_back({object_of(member.type(), member.ref()), member.role()});
            if (is_multipolygon && member.type() == osmium::item_type::way) outlines_.insert(OsmId{member.ref()});
        }
        relations_.push_back(std::move(copy));
    }

    void add_node(const InputFile& input, const osmium::Node& node) {
        const NodeIndex index = find_node(OsmId{node.id()});
        if (!index.valid() || node.version() < node_versions_[index]) return;
        std::optional<Coordinate> location;
        if (input.is_live(node) && node.location().valid()) location = {node.location().x(), node.location().y()};

        std::optional<Coordinate>& known = extract_.locations[index];
        if (node.id() < 0 && known && location && known != location) {
            throw Error{
                fmt::format("{}: the new node {} is in two places; renumber each input, as 'osmium renumber' does",
                            input.path().string(), node.id())};
        }
        const bool is_later = node.version() > std::exchange(node_versions_[index], node.version());
        if (known && is_later) extract_.node_tags.erase(index);
        if (!node.tags().empty()) extract_.node_tags[index] = pack(node.tags());
        known = location;
    }

    /// Tries the position after the last lookup before a binary search. Ids mostly ascend, in a file and along a way.
    NodeIndex find_node(OsmId id) {
        const std::vector<OsmId>& ids = extract_.node_ids;
        const bool is_next = hint_ > 0 && hint_ < ids.size() && ids[hint_ - 1] < id && id <= ids[hint_];
        if (!is_next) hint_ = static_cast<std::size_t>(std::ranges::lower_bound(ids, id) - ids.begin());
        return hint_ < ids.size() && ids[hint_] == id ? NodeIndex{hint_++} : NodeIndex{};
    }

    const RoadFilter& is_road_;
    bool wants_multipolygons_;
    std::set<OsmId> outlines_;
    Notes& notes_;
    Extract extract_;
    std::vector<VersionedWay> ways_;
    std::vector<VersionedRelation> relations_;
    std::vector<std::pair<OsmId, Coordinate>> locations_on_ways_;
    IdVector<NodeIndex, Version> node_versions_;
    std::size_t hint_ = 0;
    osmium::object_id_type last_way_ = std::numeric_limits<osmium::object_id_type>::min();
    osmium::object_id_type last_relation_ = last_way_;
    bool may_repeat_ = false;  ///< Set once ids stop ascending, when an object may have come twice.
};

}  // namespace

Extract read_extract(std::span<const std::filesystem::path> paths, const RoadFilter& is_road, bool wants_multipolygons,
                     Notes& notes, Progress& progress) {
    assert(!paths.empty());
    progress.begin("read ways");
    const std::vector<InputFile> inputs(paths.begin(), paths.end());
    ExtractReader reader{is_road, wants_multipolygons, notes};
    for (const InputFile& input : inputs) reader.read_ways(input, progress);
    for (const InputFile& input : inputs) reader.read_outlines(input, progress);
    reader.list_nodes();
    progress.begin("read nodes");
    for (const InputFile& input : inputs) reader.read_nodes(input, progress);
    return reader.finish();
}

}  // namespace chemin
