#pragma once

#include <string>
#include <unordered_map>

#include "graph/packed_array.hpp"

namespace chemin {

/// Numbers distinct texts in the order in which they come.
template <class I>
class TextPool {
public:
    I add(std::string text) {
        const auto [entry, is_new] = ids_.try_emplace(std::move(text), I{texts_.size()});
        if (is_new) texts_.push_back(entry->first);
        return entry->second;
    }

    const IdVector<I, std::string_view>& texts() const { return texts_; }

private:
    std::unordered_map<std::string, I> ids_;
    IdVector<I, std::string_view> texts_;
};

template <class I>
Lists<char, I> stored_texts(std::span<const std::string_view> texts) {
    std::vector<std::uint32_t> first{0};
    std::vector<char> characters;
    for (const std::string_view text : texts) {
        characters.insert(characters.end(), text.begin(), text.end());
        first.push_back(static_cast<std::uint32_t>(characters.size()));
    }
    return {std::move(first), std::move(characters)};
}

/// Calls `list_of(id)` once for each of `count` ids, in order.
template <class T, class I>
PackedLists<PackedArray<T>, I> packed_lists(std::size_t count, auto list_of) {
    PackedArray<std::uint32_t>::Builder first;
    typename PackedArray<T>::Builder items;
    first.push_back(0);
    for (const I id : IdRange<I>{count}) {
        for (const T& item : list_of(id)) items.push_back(item);
        first.push_back(static_cast<std::uint32_t>(items.size()));
    }
    return {std::move(first).finish(), std::move(items).finish()};
}

}  // namespace chemin
