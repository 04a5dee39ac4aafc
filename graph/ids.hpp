#pragma once

#include <cassert>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace chemin {

/// An index that cannot be mixed up with an index of another kind. The default value is invalid.
template <class Tag>
struct Id {
    static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

    std::uint32_t value = kNone;

    constexpr Id() = default;
    constexpr explicit Id(std::integral auto index) : value{static_cast<std::uint32_t>(index)} {}

    constexpr bool valid() const { return value != kNone; }
    friend constexpr auto operator<=>(Id, Id) = default;
};

using VertexId = Id<struct VertexTag>;      ///< What a search settles. On roads: a copy of a directed edge.
using EdgeId = Id<struct EdgeTag>;          ///< A stretch of road between two junctions.
using JunctionId = Id<struct JunctionTag>;  ///< Where edges end.
using RoadId = Id<struct RoadTag>;          ///< The names and limits that edges share.
using GateId = Id<struct GateTag>;          ///< A toll booth or a size limit at a junction.
using TextId = Id<struct TextTag>;          ///< A string in `Roads::texts`.

enum class OsmId : std::int64_t {};

constexpr std::size_t index_of(std::size_t index) { return index; }

template <class Tag>
constexpr std::size_t index_of(Id<Tag> id) {
    return id.value;
}

/// Consecutive ids, for range-based loops.
template <class I>
class IdRange {
public:
    struct Iterator {
        std::size_t index;

        constexpr I operator*() const { return I{index}; }
        constexpr void operator++() { ++index; }
        constexpr bool operator==(const Iterator&) const = default;
    };

    constexpr explicit IdRange(std::size_t count) : last_{count} {}
    /// Excludes `last`, which must not be below `first`.
    constexpr IdRange(std::size_t first, std::size_t last) : first_{first}, last_{last} { assert(first <= last); }

    constexpr Iterator begin() const { return {first_}; }
    constexpr Iterator end() const { return {last_}; }
    constexpr bool empty() const { return first_ == last_; }

private:
    std::size_t first_ = 0;
    std::size_t last_;
};

/// A vector that only its own kind of id can index.
template <class I, class T>
class IdVector : public std::vector<T> {
public:
    using std::vector<T>::vector;

    decltype(auto) operator[](I id) {
        assert(index_of(id) < this->size());
        return std::vector<T>::operator[](index_of(id));
    }
    decltype(auto) operator[](I id) const {
        assert(index_of(id) < this->size());
        return std::vector<T>::operator[](index_of(id));
    }

    IdRange<I> ids() const { return IdRange<I>{this->size()}; }

    I add(T item) {
        this->push_back(std::move(item));
        return I{this->size() - 1};
    }
};

}  // namespace chemin
