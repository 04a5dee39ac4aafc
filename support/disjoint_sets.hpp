#pragma once

#include <cstdint>
#include <vector>

#include <boost/pending/disjoint_sets.hpp>
#include <boost/property_map/property_map.hpp>

namespace chemin {

/// Boost's union-find, of the numbers below `count`. Its own `disjoint_sets_with_storage` works on bare pointers, and
/// does not compile after some of Boost's other headers.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count)
        : ranks_(count), parents_(count), sets_{{ranks_.data()}, {parents_.data()}} {
        for (std::size_t i = 0; i < count; ++i) sets_.make_set(i);
    }
    DisjointSets(const DisjointSets&) = delete;
    DisjointSets& operator=(const DisjointSets&) = delete;

    void union_set(std::size_t one, std::size_t other) { sets_.union_set(one, other); }
    std::size_t find_set(std::size_t item) { return sets_.find_set(item); }

private:
    template <class T>
    using Map = boost::iterator_property_map<T*, boost::identity_property_map>;

    std::vector<std::uint8_t> ranks_;
    std::vector<std::size_t> parents_;
    boost::disjoint_sets<Map<std::uint8_t>, Map<std::size_t>> sets_;
};

}  // namespace chemin
