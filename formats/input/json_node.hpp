#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/input/json_document.hpp"
#include "graph/geo.hpp"

namespace chemin {

/// A value of a document, with its path, such as `jobs[3].id`. Each complaint is a `Refusal` that begins with that.
/// A member that is null counts as missing.
class JsonNode {
public:
    /// `value` must outlive it.
    JsonNode(const JsonValue& value, std::string path) : value_{&value}, path_{std::move(path)} {}

    explicit operator bool() const { return !value_->IsNull(); }
    const JsonValue& value() const { return *value_; }
    const std::string& path() const { return path_; }

    /// `text` goes on from the path: "must be a string".
    [[noreturn]] void refuse(std::string_view text) const;

    JsonNode operator[](const char* key) const { return {member(*value_, key), path_to(key)}; }
    /// Of an object. A key that comes twice is refused.
    std::vector<std::pair<std::string_view, JsonNode>> members() const;
    /// Refuses anything but an object with only these keys.
    void expect_only(std::initializer_list<std::string_view> keys) const;
    /// Of an array. None if it is missing.
    std::vector<JsonNode> elements(std::size_t most) const;

    // These refuse a missing value.
    std::uint64_t whole_number(std::uint64_t most) const;
    double number(double least, double most) const;
    bool flag() const;
    std::string text() const;
    Coordinate coordinate() const;

private:
    std::string path_to(std::string_view key) const;

    const JsonValue* value_;
    std::string path_;
};

}  // namespace chemin
