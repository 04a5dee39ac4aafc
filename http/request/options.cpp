#include "http/request/options.hpp"

#include <fmt/format.h>

#include <numeric>

namespace chemin {

std::string quote(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    return fmt::format("'{}{}'", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

double read_number(std::string_view name, std::string_view text, double least, double most) {
    const std::optional<double> number = parse_number<double>(trim(text));
    if (number && *number >= least && *number <= most) return *number;
    throw Refusal{Code::invalid_value,
                  fmt::format("{} must be a number from {} to {}, not {}", name, least, most, quote(text))};
}

std::size_t read_word(std::string_view name, std::string_view word, std::span<const std::string_view> words) {
    if (const auto place = named<std::size_t>(words, lower_case(trim(word)))) return *place;
    throw Refusal{Code::invalid_value,
                  fmt::format("{} must be one of {}, not {}", name, fmt::join(words, ", "), quote(word))};
}

void Options::add(std::string name, std::string value) {
    constexpr std::size_t kMostOptions = 100;
    if (options_.size() == kMostOptions)
        throw Refusal{Code::too_big, fmt::format("More than {} options", kMostOptions)};
    const auto earlier = std::ranges::find(options_, name, &Option::name);
    if (earlier == options_.end()) {
        options_.reserve(8);
        options_.push_back({std::move(name), std::move(value)});
    } else if (earlier->value != value) {
        throw Refusal{Code::invalid_query, fmt::format("Option {} is given twice, with different values", quote(name))};
    }
}

std::optional<std::string_view> Options::take(std::string_view name) {
    const auto option = std::ranges::find(options_, name, &Option::name);
    if (option == options_.end()) return std::nullopt;
    option->taken = true;
    return option->value;
}

bool Options::flag(std::string_view name, bool otherwise) {
    constexpr std::array<std::string_view, 2> kWords{"false", "true"};
    return choice(name, kWords, otherwise);
}

std::optional<double> Options::number(std::string_view name, double least, double most) {
    const std::optional<std::string_view> text = take(name);
    return text ? std::optional{read_number(name, *text, least, most)} : std::nullopt;
}

std::vector<std::string_view> Options::per_coordinate(std::string_view name, std::size_t count) {
    const std::optional<std::string_view> text = take(name);
    if (!text) return {};
    std::vector<std::string_view> elements = split(*text, ';');
    if (elements.size() == count) return elements;
    throw Refusal{Code::invalid_options,
                  fmt::format("Number of elements in {} ({}) does not match number of coordinates ({})", name,
                              elements.size(), count)};
}

std::vector<std::size_t> Options::indexes(std::string_view name, std::size_t count) {
    const std::string_view text = take(name).value_or("all");
    std::vector<std::size_t> found;
    if (text == "all") {
        found.resize(count);
        std::iota(found.begin(), found.end(), 0);
        return found;
    }
    for (const std::string_view element : split(text, ';')) {
        const std::optional<std::size_t> index = parse_number<std::size_t>(element);
        if (!index || *index >= count) {
            throw Refusal{Code::invalid_options,
                          fmt::format("{} must list indexes from 0 to {}, not {}", name, count - 1, quote(element))};
        }
        found.push_back(*index);
    }
    return found;
}

void Options::refuse_leftovers() const {
    const auto left = std::ranges::find(options_, false, &Option::taken);
    if (left != options_.end())
        throw Refusal{Code::invalid_query, fmt::format("This service has no option {}", quote(left->name))};
}

}  // namespace chemin
