#include "store/map_writer.hpp"

#include <malloc.h>

#include "store/sections.hpp"

namespace chemin {
namespace {

// Padding would make the file's bytes differ from run to run.
static_assert(sizeof(Vehicle) == sizeof(Tariff) + sizeof(BasicSize) + 2 * Vehicle::kCurveSpeeds + 8);

template <class T>
std::span<const std::byte> bytes_of(const T& part) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        return as_bytes(std::span{&part, 1});
    } else if constexpr (Packable<T>) {
        return part.is_packed() ? part.encoding().span() : bytes_of(part.plain());
    } else {
        static_assert(std::has_unique_object_representations_v<std::ranges::range_value_t<T>>);
        return as_bytes(std::span{part.begin(), part.end()});
    }
}

/// On a graph or a grid, the search is all of a query, and packing would make that a sixth slower.
template <Packable T>
T in_stored_form(const T& array, const Network& network) {
    return network.roads ? array.packed() : T{array.plain()};
}

}  // namespace

void pack(Network& network) {
    for_each_section("", network, [&]<class T>(const std::string& /*name*/, T& part) {
        if constexpr (Packable<T>) part = in_stored_form(part, network);
    });
}

template <class T, class I>
Array<T, I> MapWriter::spilled(const Array<T, I>& array) {
    if (array.empty() || spilled_.contains(bytes_of(array).data())) return array;
    const SectionWriter::Extent extent = file_.append(bytes_of(array));
    const std::byte* start = &views_.emplace_back(file_.map())->bytes()[extent.offset];
    spilled_[start] = extent;
    return {{reinterpret_cast<const T*>(start), array.size()}, views_.back()};
}

void MapWriter::spill_arrays(auto& whole) {
    for_each_section("", whole, [&]<class T>(const std::string& /*name*/, T& part) {
        if constexpr (Packable<T>) {
            part = part.is_packed() ? *T::from_encoding(spilled(part.encoding())) : T{spilled(part.plain())};
        } else if constexpr (requires { part.span(); }) {
            part = spilled(part);
        }
    });
    for (const auto& view : views_) view->release_pages();
    malloc_trim(0);  // For the library: unlike the program's jemalloc, glibc keeps what is freed.
}

void MapWriter::spill(Network& network) {
    pack(network);
    spill_arrays(network);
}

void MapWriter::spill_shared(Map& map, Roads& tables) {
    spill_arrays(map);
    spill_arrays(tables.points = tables.points.packed());
    spill_arrays(tables.osm_nodes = tables.osm_nodes.packed());
    spill_arrays(tables.ways.value());
}

void MapWriter::commit(const Map& map) {
    std::vector<std::pair<std::string, SectionWriter::Extent>> sections;
    for_each_section("", map, [&]<class T>(std::string name, const T& part) {
        if constexpr (Packable<T>) name += part.is_packed() ? kPackedSuffix : "";
        const auto known = spilled_.find(bytes_of(part).data());
        sections.emplace_back(name, known != spilled_.end() ? known->second : file_.append(bytes_of(part)));
    });
    file_.commit(sections);
}

}  // namespace chemin
