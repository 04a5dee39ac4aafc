#pragma once

#include <string>
#include <unordered_map>

#include "graph/array.hpp"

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

}  // namespace chemin
