#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/notes.hpp"
#include "support/text.hpp"

namespace chemin {

/// A key given as parts to be joined by colons, such as `{"maxspeed", "hgv"}`. Empty parts are skipped.
using Key = std::initializer_list<std::string_view>;

/// The tags of one object.
class Tags {
public:
    /// `packed` holds keys and values in turn, each ended by a null, and must outlive this object.
    Tags(std::string_view packed, OsmObject object, Notes* notes = nullptr) : object_{object}, notes_{notes} {
        pairs_.reserve(8);
        while (!packed.empty()) {
            const auto [key, after_key] = cut(packed, '\0');
            const auto [value, rest] = cut(after_key, '\0');
            pairs_.emplace_back(key, trim(value));
            packed = rest;
        }
    }

    /// Empty if the key is absent.
    std::string_view get(Key parts) const {
        for (const auto& [key, value] : pairs_) {
            if (matches(key, parts)) return value;
        }
        return "";  // Not a null view, which may not be passed to memcpy.
    }

    std::string_view operator[](std::string_view key) const { return get({key}); }
    bool has(std::string_view key) const { return !get({key}).empty(); }

    /// Whether any key contains `fragment`. This lets a reader skip a whole family of keys at once.
    bool mentions(std::string_view fragment) const {
        return std::ranges::any_of(pairs_,
                                   [&](const auto& pair) { return pair.first.find(fragment) != pair.first.npos; });
    }

    /// Records a warning about this object, if the constructor was given `notes`.
    void note(const std::string& reason) const {
        if (notes_ != nullptr) notes_->add(reason, object_);
    }

private:
    static bool matches(std::string_view key, Key parts) {
        bool first = true;
        for (const std::string_view part : parts) {
            if (part.empty()) continue;
            if (!first && !key.starts_with(':')) return false;
            if (!first) key.remove_prefix(1);
            if (!key.starts_with(part)) return false;
            key.remove_prefix(part.size());
            first = false;
        }
        return key.empty();
    }

    std::vector<std::pair<std::string_view, std::string_view>> pairs_;
    OsmObject object_;
    Notes* notes_;
};

}  // namespace chemin
