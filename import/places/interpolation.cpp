#include "import/places/interpolation.hpp"

#include "graph/name_words.hpp"

namespace chemin {
namespace {

/// The numbers strictly between two, in order. None if the two do not fit the rule.
std::vector<std::string> numbers_between(std::string_view rule, const std::string& from, const std::string& to) {
    constexpr std::int64_t kMostHouses = 1000;
    std::vector<std::string> numbers;
    const std::int64_t first = ordinal_in(from);
    const std::int64_t last = ordinal_in(to);
    if (rule == "alphabetic") {
        const auto letter_of = [](const std::string& key) { return key.back() >= 'a' ? key.back() : 'a' - 1; };
        if (first != last || from.empty() || to.empty()) return {};
        const int step = letter_of(from) < letter_of(to) ? 1 : -1;
        for (int i = 1; i < std::abs(letter_of(to) - letter_of(from)); ++i)
            numbers.push_back(std::to_string(first) + static_cast<char>(letter_of(from) + i * step));
        return numbers;
    }
    const std::int64_t step = is_one_of(rule, {"odd", "even"}) ? 2
                              : rule == "all"                  ? 1
                                                               : parse_number<int>(rule).value_or(0);
    if (step <= 0 || first == 0 || last == 0 || (last - first) % step != 0 ||
        std::abs(last - first) > kMostHouses * step)
        return {};
    for (std::int64_t away = step; away < std::abs(last - first); away += step)
        numbers.push_back(std::to_string(first < last ? first + away : first - away));
    return numbers;
}

/// Spreads them evenly along the nodes, of which only the ends have numbers.
void add_between(std::string_view rule, std::span<const Address> nodes, PlaceSurvey& survey) {
    Address house = nodes.front().street.valid() ? nodes.front() : nodes.back();
    if (!house.street.valid()) return;
    house.is_interpolated = true;
    std::vector<double> along{0};
    for (std::size_t i = 1; i < nodes.size(); ++i)
        along.push_back(along.back() + metres_between(nodes[i - 1].location, nodes[i].location) + 1e-3);
    const std::vector<std::string> numbers =
        numbers_between(rule, key_of_house_number(survey.text(nodes.front().number)),
                        key_of_house_number(survey.text(nodes.back().number)));
    for (std::size_t i = 0, next = 1; i < numbers.size(); ++i) {
        const double metres = along.back() * static_cast<double>(i + 1) / static_cast<double>(numbers.size() + 1);
        while (along[next] < metres) ++next;
        house.location = interpolate(nodes[next - 1].location, nodes[next].location,
                                     (metres - along[next - 1]) / (along[next] - along[next - 1]));
        house.number = survey.texts.add(numbers[i]);
        survey.addresses.push_back(house);
    }
}

}  // namespace

void interpolate_houses(std::string_view rule, std::span<const Address> nodes, PlaceSurvey& survey) {
    std::optional<std::size_t> first;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!nodes[i].number.valid()) continue;
        if (first) add_between(rule, nodes.subspan(*first, i + 1 - *first), survey);
        first = i;
    }
}

}  // namespace chemin
