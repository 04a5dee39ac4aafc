#include "import/settings.hpp"

#include <fmt/format.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

constexpr std::string_view kOverrideSource = "--set";

/// Whether `a` looks like a typo for `b`: they differ only in letter case, or by up to two letters in one place.
bool nearly_equal(std::string_view a, std::string_view b) {
    const std::string lower = lower_case(a);
    a = lower;
    while (!a.empty() && !b.empty() && a.front() == b.front()) a.remove_prefix(1), b.remove_prefix(1);
    while (!a.empty() && !b.empty() && a.back() == b.back()) a.remove_suffix(1), b.remove_suffix(1);
    return a.size() <= 2 && b.size() <= 2;
}

}  // namespace

std::vector<std::string> Settings::keys() const {
    std::vector<std::string> keys;
    for (const auto& [key, value] : *table_) keys.emplace_back(key.str());
    return keys;
}

const toml::node& Settings::take(std::string_view key) {
    if (!has(key)) {
        for (const std::string& other : keys()) {
            if (!read_.contains(other) && nearly_equal(other, key)) {
                refuse(other, fmt::format("is not a setting; '{}' is missing", key));
            }
        }
        refuse(key, "is missing");
    }
    read_.emplace(key);
    return *table_->get(key);
}

double Settings::number(std::string_view key, double least, double most) {
    const toml::node& node = take(key);
    const double value = node.is_number() ? node.value_or(std::nan("")) : std::nan("");
    if (!(value >= least && value <= most)) refuse(key, fmt::format("must be a number from {} to {}", least, most));
    return value;
}

std::vector<double> Settings::numbers(std::string_view key, std::size_t count, double least, double most) {
    std::vector<double> values;
    if (const toml::array* list = take(key).as_array()) {
        for (const toml::node& item : *list)
            values.push_back(item.is_number() ? item.value_or(std::nan("")) : std::nan(""));
    }
    if (values.size() != count ||
        !std::ranges::all_of(values, [&](double value) { return value >= least && value <= most; }))
        refuse(key, fmt::format("must be a list of {} numbers from {} to {}", count, least, most));
    return values;
}

bool Settings::flag(std::string_view key) {
    const toml::value<bool>* value = take(key).as_boolean();
    if (value == nullptr) refuse(key, "must be true or false");
    return value->get();
}

std::string Settings::text(std::string_view key) {
    const toml::value<std::string>* value = take(key).as_string();
    if (value == nullptr) refuse(key, "must be a text in quotes");
    return std::string{trim(value->get())};
}

std::vector<std::string> Settings::texts(std::string_view key) {
    const toml::array* list = take(key).as_array();
    if (list == nullptr || !(list->empty() || list->is_homogeneous<std::string>())) {
        refuse(key, "must be a list of texts in quotes");
    }
    std::vector<std::string> texts;
    for (const toml::node& item : *list) texts.push_back(lower_case(trim(item.as_string()->get())));
    return texts;
}

std::size_t Settings::choice(std::string_view key, std::span<const std::string_view> words) {
    const std::optional<std::size_t> place = named<std::size_t>(words, lower_case(text(key)));
    if (!place) refuse(key, fmt::format("must be one of {}", fmt::join(words, ", ")));
    return *place;
}

Settings Settings::table(std::string_view key) {
    const toml::table* inner = take(key).as_table();
    if (inner == nullptr) refuse(key, "must be a table");
    return {*inner, source_, fmt::format("{}{}.", prefix_, key)};
}

void Settings::refuse_unread() const {
    for (const std::string& key : keys()) {
        if (!read_.contains(key)) refuse(key, "is not a setting");
    }
}

std::string Settings::place_of(std::string_view key) const {
    const toml::source_region& region = has(key) ? table_->get(key)->source() : table_->source();
    if (!region.path || *region.path == kOverrideSource) return region.path ? *region.path : source_;
    return fmt::format("{}, line {}", *region.path, region.begin.line);
}

void Settings::refuse(std::string_view key, std::string_view complaint) const {
    throw Error{fmt::format("{}: '{}{}' {}", place_of(key), prefix_, key, complaint)};
}

toml::table parse_settings(std::string_view text, const std::string& source) {
    try {
        return toml::parse(text, source);
    } catch (const toml::parse_error& error) {
        throw Error{fmt::format("{}, line {}: {}", source, error.source().begin.line, error.description())};
    }
}

void merge_settings(toml::table& into, toml::table& changes) {
    for (auto&& [key, change] : changes) {
        toml::table* inner = into[key].as_table();
        if (inner != nullptr && change.is_table()) {
            merge_settings(*inner, *change.as_table());
        } else {
            into.insert_or_assign(key, std::move(change));
        }
    }
}

void override_setting(toml::table& table, const std::string& assignment) {
    const auto [key, value] = cut(assignment, '=');
    if (trim(value).empty()) throw Error{fmt::format("{}: '{}' is not KEY=VALUE", kOverrideSource, assignment)};
    const bool is_literal = parse_number<double>(trim(value)) || is_one_of(trim(value), {"true", "false"}) ||
                            std::string_view{"\"'[{"}.find(trim(value).front()) != std::string_view::npos;
    toml::table changes =
        parse_settings(is_literal ? assignment : fmt::format("{} = '{}'", key, value), std::string{kOverrideSource});
    merge_settings(table, changes);
}

}  // namespace chemin
