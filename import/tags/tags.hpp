#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/notes.hpp"
#include "support/text.hpp"

namespace chemin {

/// A key given as parts to be joined by colons, such as `{"maxspeed", "hgv"}`. Empty parts are skipped.
using Key = std::initializer_list<std::string_view>;

/// Adds a tag to the text that `Tags` reads.
inline void append_tag(std::string& packed, std::string_view key, std::string_view value) {
    packed.append(key).append(1, '\0').append(value).append(1, '\0');
}

/// The tags of one object. Of two with the same key, the first counts.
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

    /// These two add to the `notes` that the constructor was given, if any. `value` may be one that `get` returned.
    void remark(const std::string& reason) const {
        if (notes_ != nullptr) notes_->add_remark(reason, object_);
    }
    void fault(const std::string& reason, std::string_view value = {}) const {
        if (notes_ == nullptr) return;
        const auto tag = std::ranges::find(pairs_, value.data(), [](const auto& pair) { return pair.second.data(); });
        notes_->add_fault(reason, object_,
                          tag == pairs_.end() ? std::string{value} : std::string{tag->first}.append("=").append(value));
    }

    const std::vector<std::pair<std::string_view, std::string_view>>& pairs() const { return pairs_; }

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
