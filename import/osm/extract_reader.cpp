#include "import/osm/extract_reader.hpp"

#include <fmt/core.h>

#include <cassert>
#include <deque>
#include <set>

#include "import/osm/boundaries.hpp"
#include "import/osm/id_finder.hpp"
#include "import/osm/osm_file.hpp"
#include "import/tags/vocabulary.hpp"
#include "support/error.hpp"
#include "support/sorted.hpp"

namespace chemin {
namespace {

using Part = OsmFile::Part;

struct WayCopy {
    OsmId id{};
    Revision revision;
    std::string_view tags;
    std::span<const OsmId> nodes;

    std::size_t size() const { return nodes.size(); }
};

/// Which copy of an object has been kept.
struct KeptCopy {
    Revision revision;
    bool superseded = false;

    /// That is so if `element` is a later revision, which was deleted or is no longer a road, or if it deletes the same
    /// revision.
    void meet(const OsmElement& element) {
        superseded |= element.revision > revision || (element.revision == revision && element.is_deleted);
    }
};

struct RelationCopy : Extract::Relation, KeptCopy {
    std::vector<Extract::Relation> Extract::*list = nullptr;

    std::size_t size() const { return members.size(); }
};

/// Sorts by id, and keeps only the highest revision of each object. Among equal ones it keeps the one with the most
/// nodes or members, because some tools shorten the objects that they clip.
void keep_latest(auto& copies) {
    const auto goes_before = [](const auto& a, const auto& b) {
        return std::tuple{a.id, b.revision, b.size()} < std::tuple{b.id, a.revision, a.size()};
    };
    if (!std::ranges::is_sorted(copies, goes_before)) std::ranges::stable_sort(copies, goes_before);
    copies.erase(std::unique(copies.begin(), copies.end(), [](const auto& a, const auto& b) { return a.id == b.id; }),
                 copies.end());
}

/// Builds an `Extract`. Keep the ways and relations, then call `list_members`, `add_member`, `list_nodes`, `add` and
/// `finish` in this order, and finish each step for all files before the next.
class ExtractBuilder {
public:
    void keep_way(const OsmElement& way) {
        last_nodes_.clear();
        for (const OsmElement::WayNode& node : way.nodes) {
            if (last_nodes_.empty() || last_nodes_.back() != node.id) last_nodes_.push_back(node.id);
            if (node.place) places_on_ways_.push_back(node);
        }
        ways_.push_back(
            {way.object.id, way.revision, extract_.tags_of_ways.copy(way.tags), ids_on_ways_.copy<OsmId>(last_nodes_)});
    }

    void keep_relation(const OsmElement& relation, std::vector<Extract::Relation> Extract::*list) {
        relations_.push_back({{{relation.object.id, extract_.other_lists.copy(relation.tags)}, relation.members},
                              {relation.revision},
                              list});
        for (const OsmMember& member : relation.members) {
            if (list != &Extract::restrictions && member.object.type == OsmType::way) members_.insert(member.object.id);
        }
    }

    void list_members() {
        for (const WayCopy& way : ways_) members_.erase(way.id);
    }

    bool wants_members() const { return !members_.empty(); }

    void add_member(const OsmElement& way) {
        if (!way.is_deleted && members_.contains(way.object.id)) keep_way(way);
    }

    void list_nodes() {
        keep_latest(ways_);
        keep_latest(relations_);
        std::size_t count = 0;
        for (const WayCopy& way : ways_) count += way.size();
        node_ids_.reserve(count);
        for (const WayCopy& way : ways_) node_ids_.insert(node_ids_.end(), way.nodes.begin(), way.nodes.end());
        sort_unique(node_ids_);
        extract_.ways.reserve(ways_.size());
        kept_ways_.reserve(ways_.size());
        for (; !ways_.empty(); ways_.pop_front()) {
            const WayCopy& copy = ways_.front();
            const std::span<NodeIndex> nodes = extract_.other_lists.allocate<NodeIndex>(copy.size());
            std::ranges::transform(copy.nodes, nodes.begin(), [&](OsmId id) { return find_node(id); });
            extract_.ways.push_back({{copy.id, copy.tags}, nodes});
            kept_ways_.push_back({copy.revision});
        }
        ids_on_ways_ = {};
        node_ids_.shrink_to_fit();
        extract_.locations = NodeLocations{node_ids_.size()};
        node_revisions_.resize(node_ids_.size());
        for (const auto& [id, place] : std::exchange(places_on_ways_, {})) {
            if (const NodeIndex node = find_node(id); node.valid()) extract_.locations.set(node, place);
        }
    }

    void add(const OsmFile& input, const OsmElement& element) {
        const auto [type, id] = element.object;
        if (type == OsmType::node) return add_node(input, element);
        if (type == OsmType::way) {
            if (const WayIndex way = extract_.find_way(id); way.valid()) kept_ways_[way].meet(element);
            return;
        }
        const auto copy = std::ranges::lower_bound(relations_, id, {}, &RelationCopy::id);
        if (copy != relations_.end() && copy->id == id) copy->meet(element);
    }

    Extract finish() && {
        WayIndex kept{0};
        for (const WayIndex way : kept_ways_.ids()) {
            if (!kept_ways_[way].superseded) extract_.ways[WayIndex{kept.value++}] = extract_.ways[way];
        }
        extract_.ways.resize(kept.value);
        for (RelationCopy& copy : relations_) {
            if (!copy.superseded) (extract_.*copy.list).push_back(std::move(copy));
        }
        node_revisions_ = decltype(node_revisions_){};
        extract_.node_ids = PackedArray<OsmId, NodeIndex>{std::move(node_ids_)}.packed();
        return std::move(extract_);
    }

private:
    void add_node(const OsmFile& input, const OsmElement& node) {
        const NodeIndex index = find_node(node.object.id);
        if (!index.valid() || node.revision < node_revisions_[index]) return;
        const std::optional<Coordinate> known = extract_.locations[index];
        if (node.object.id < OsmId{0} && known && !node.is_deleted && node.place && known != node.place) {
            throw Error{
                fmt::format("{}: the new node {} is in two places; renumber each input, as 'osmium renumber' does",
                            input.path().string(), static_cast<std::int64_t>(node.object.id))};
        }
        const bool is_later = node.revision > std::exchange(node_revisions_[index], node.revision);
        if (known && is_later) extract_.tagged_nodes.erase(index);
        if (!node.tags.empty()) extract_.tagged_nodes[index] = {node.object.id, extract_.other_lists.copy(node.tags)};
        // Overpass's `out tags` lists a node without its place.
        if (node.place) extract_.locations.set(index, node.place);
        if (node.is_deleted) extract_.locations.set(index, std::nullopt);
    }

    NodeIndex find_node(OsmId id) {
        const std::optional<std::size_t> found = node_finder_.find(node_ids_, id);
        return found ? NodeIndex{*found} : NodeIndex{};
    }

    std::set<OsmId> members_;
    Extract extract_;
    std::deque<WayCopy> ways_;  ///< Until `list_nodes`.
    Arena ids_on_ways_;
    std::vector<OsmId> last_nodes_;
    IdVector<WayIndex, KeptCopy> kept_ways_;
    std::vector<OsmId> node_ids_;
    std::vector<RelationCopy> relations_;
    std::vector<OsmElement::WayNode> places_on_ways_;
    IdVector<NodeIndex, Revision> node_revisions_;
    IdFinder node_finder_;
};

/// Makes the passes over the files, and hands each object to those that want it.
class ExtractReader {
public:
    ExtractReader(const ExtractFilters& filters, PlaceReader& places, Notes& notes)
        : filters_{filters}, places_{places}, notes_{notes} {}

    Extracts read(std::span<const OsmFile> inputs, Progress& progress) && {
        for (const OsmFile& input : inputs) read_ways(input, progress);
        for (ExtractBuilder* builder : builders_) builder->list_members();
        for (const OsmFile& input : inputs) read_members(input, progress);
        places_.list_nodes();
        for (ExtractBuilder* builder : builders_) builder->list_nodes();
        progress.begin("read nodes");
        for (const OsmFile& input : inputs) read_nodes(input, progress);

        Extracts extracts{std::move(roads_).finish(), std::move(background_).finish(), std::move(boundaries_).finish()};
        std::ranges::sort(unused_highways_);
        extracts.roads.unused_highways = std::move(unused_highways_);
        extracts.roads.timestamp = timestamp_;
        return extracts;
    }

private:
    void read_ways(const OsmFile& input, Progress& progress) {
        const std::string timestamp =
            input.read({Part::ways, Part::relations}, progress, [&](const OsmElement& element) {
                const bool is_way = element.object.type == OsmType::way;
                may_repeat_ |=
                    element.object.id <= std::exchange(is_way ? last_way_ : last_relation_, element.object.id);
                places_.add(element);
                if (element.is_deleted) return notes_.add_remark("marked as deleted: left out", element.object);
                is_way ? add_way(element) : add_relation(element);
            });
        if (!timestamp.empty() && (timestamp_.empty() || timestamp < timestamp_)) timestamp_ = timestamp;
    }

    /// Reads the ways of multipolygons and ferry routes that were not kept for their own tags. They need their own
    /// pass, because they come before their relations in the file.
    void read_members(const OsmFile& input, Progress& progress) {
        if (std::ranges::none_of(builders_, &ExtractBuilder::wants_members) && !places_.wants_members()) return;
        input.read(Part::ways, progress, [&](const OsmElement& way) {
            places_.add_member(way);
            for (ExtractBuilder* builder : builders_) builder->add_member(way);
        });
    }

    void read_nodes(const OsmFile& input, Progress& progress) {
        const EnumSet<Part> all{Part::nodes, Part::ways, Part::relations};
        input.read(may_repeat_ ? all : Part::nodes, progress, [&](const OsmElement& element) {
            if (element.object.type == OsmType::node) places_.add(element);
            for (ExtractBuilder* builder : builders_) builder->add(input, element);
        });
    }

    bool is_background(const Tags& tags) const { return filters_.is_background && filters_.is_background(tags); }

    void add_way(const OsmElement& way) {
        const Tags tags{way.tags, way.object, &notes_};
        if (is_background(tags)) background_.keep_way(way);
        if (Boundary::kind_of(tags)) boundaries_.keep_way(way);
        if (filters_.is_road(tags)) return roads_.keep_way(way);
        const std::string_view highway = tags["highway"];
        if (highway.empty()) return;
        unused_highways_.push_back(way.object.id);
        if (is_known_highway(highway)) return tags.remark("kind of highway that no profile uses: left out");
        tags.fault("unknown kind of highway: left out", highway);
        roads_.keep_way(way);  // So that the report can tell where it is.
    }

    void add_relation(const OsmElement& relation) {
        const Tags tags{relation.tags, relation.object};
        if (Boundary::kind_of(tags)) boundaries_.keep_relation(relation, &Extract::multipolygons);
        if (tags["type"].starts_with("restriction")) {
            roads_.keep_relation(relation, &Extract::restrictions);
        } else if (tags["type"] == "multipolygon") {
            if (filters_.wants_road_multipolygons && filters_.is_road(tags))
                roads_.keep_relation(relation, &Extract::multipolygons);
            if (is_background(tags)) background_.keep_relation(relation, &Extract::multipolygons);
        } else if (is_ferry(tags)) {
            roads_.keep_relation(relation, &Extract::ferries);
        }
    }

    const ExtractFilters& filters_;
    PlaceReader& places_;
    Notes& notes_;
    ExtractBuilder roads_;
    ExtractBuilder background_;
    ExtractBuilder boundaries_;
    std::array<ExtractBuilder*, 3> builders_{&roads_, &background_, &boundaries_};
    std::vector<OsmId> unused_highways_;
    std::string timestamp_;
    OsmId last_way_{std::numeric_limits<std::int64_t>::min()};
    OsmId last_relation_ = last_way_;
    bool may_repeat_ = false;  ///< Set once ids stop ascending, when an object may have come twice.
};

}  // namespace

Extracts read_extracts(std::span<const std::filesystem::path> paths, const ExtractFilters& filters, PlaceReader& places,
                       Notes& notes, Progress& progress) {
    assert(!paths.empty());
    progress.begin("read ways");
    const std::vector<OsmFile> inputs(paths.begin(), paths.end());
    return ExtractReader{filters, places, notes}.read(inputs, progress);
}

}  // namespace chemin
