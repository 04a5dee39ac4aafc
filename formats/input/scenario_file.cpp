#include "formats/input/scenario_file.hpp"

#include "engine/grids/crowd.hpp"
#include "import/line_reader.hpp"
#include "support/numbers.hpp"

namespace chemin {
namespace {

/// The map's name may have spaces, so the numbers are counted from the end of the line.
Scenario::Task read_task(LineReader& reader) {
    constexpr std::array kNumbers{"the map's width", "the map's height", "the start's x",
                                  "the start's y",   "the goal's x",     "the goal's y"};
    std::vector<std::string_view> words;
    while (!reader.rest().empty()) words.push_back(reader.word());
    if (words.size() < 9 || !parse_decimal_cell(words.back()))
        reader.refuse(
            "a task has a bucket, a map, its width and height, x and y of the start and of the goal, and a length");
    std::array<std::int32_t, kNumbers.size()> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::string_view word = words[words.size() - 7 + i];
        numbers[i] = parse_number<std::int32_t>(word).value_or(-1);
        if (numbers[i] < 0) reader.refuse(fmt::format("{} is {}, not a whole number from 0", kNumbers[i], quote(word)));
    }
    return {{numbers[2], numbers[3]}, {numbers[4], numbers[5]}, reader.line_number()};
}

}  // namespace

Scenario read_scenario(const std::filesystem::path& grid, const std::filesystem::path& tasks,
                       std::optional<std::size_t> count) {
    Scenario scenario{grid, {}, tasks.string()};
    LineReader reader{tasks};
    while ((!count || scenario.tasks.size() < *count) && reader.next_line()) {
        if (scenario.tasks.empty() && lower_case(reader.rest()).starts_with("version")) continue;
        if (scenario.tasks.size() == kMostWalkers) reader.refuse(fmt::format("the limit is {} tasks", kMostWalkers));
        scenario.tasks.push_back(read_task(reader));
    }
    if (scenario.tasks.size() < count.value_or(1))
        throw Error{
            fmt::format("{}: the file has {} tasks, not {}", tasks.string(), scenario.tasks.size(), count.value_or(1))};
    return scenario;
}

}  // namespace chemin
