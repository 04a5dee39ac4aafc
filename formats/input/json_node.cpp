#include "formats/input/json_node.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/input/coordinates.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace chemin {

void JsonNode::refuse(std::string_view text) const {
    throw Refusal{Code::invalid_value,
                  fmt::format("{} {}", path_.empty() ? "The JSON" : path_, *this ? text : "is missing")};
}

std::string JsonNode::path_to(std::string_view key) const {
    constexpr std::size_t kLongestKey = 60;
    return fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key.substr(0, kLongestKey));
}

std::vector<std::pair<std::string_view, JsonNode>> JsonNode::members() const {
    if (!value_->IsObject()) refuse("must be an object");
    std::vector<std::pair<std::string_view, JsonNode>> all;
    std::set<std::string_view> keys;
    for (const auto& [key, content] : value_->GetObject()) {
        const JsonNode node{content, path_to(string_of(key))};
        if (!keys.insert(string_of(key)).second) throw Refusal{Code::invalid_value, node.path_ + " is given twice"};
        if (node) all.emplace_back(string_of(key), node);
    }
    return all;
}

void JsonNode::expect_only(std::initializer_list<std::string_view> keys) const {
    for (const auto& [key, node] : members()) {
        if (!is_one_of(key, keys))
            node.refuse(fmt::format("is no key that Chemin obeys; here it takes {}", fmt::join(keys, ", ")));
    }
}

std::vector<JsonNode> JsonNode::elements(std::size_t most) const {
    std::vector<JsonNode> all;
    if (!*this) return all;
    if (!value_->IsArray()) refuse("must be an array");
    if (value_->Size() > most)
        throw Refusal{Code::too_big,
                      fmt::format("{} has {} elements, but the limit is {}", path_, value_->Size(), most)};
    for (const JsonValue& element : value_->GetArray())
        all.emplace_back(element, fmt::format("{}[{}]", path_, all.size()));
    return all;
}

std::uint64_t JsonNode::whole_number(std::uint64_t most) const {
    if (value_->IsUint64() && value_->GetUint64() <= most) return value_->GetUint64();
    // Some programs write every number with a decimal point.
    const double given = value_->IsDouble() ? value_->GetDouble() : -1;
    if (given < 0 || given != std::floor(given) || given > std::min(static_cast<double>(most), 0x1p53))
        refuse(fmt::format("must be a whole number from 0 to {}", most));
    return static_cast<std::uint64_t>(given);
}

double JsonNode::number(double least, double most) const {
    if (!value_->IsNumber() || value_->GetDouble() < least || value_->GetDouble() > most)
        refuse(fmt::format("must be a number from {} to {}", least, most));
    return value_->GetDouble();
}

bool JsonNode::flag() const {
    if (!value_->IsBool()) refuse("must be true or false");
    return value_->GetBool();
}

std::string JsonNode::text() const {
    if (!value_->IsString()) refuse("must be a string");
    return std::string{string_of(*value_)};
}

Coordinate JsonNode::coordinate() const {
    const JsonValue& pair = *value_;
    const auto is_within = [&](unsigned i, double most) {
        return pair[i].IsNumber() && std::abs(pair[i].GetDouble()) <= most;
    };
    if (!pair.IsArray() || pair.Size() < 2 || !is_within(0, 180) || !is_within(1, 90))
        refuse("must be [longitude, latitude], in degrees");
    return checked_coordinate(pair[0].GetDouble(), pair[1].GetDouble());
}

}  // namespace chemin
