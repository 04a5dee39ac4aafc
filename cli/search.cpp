#include <fmt/format.h>

#include "cli/opened_map.hpp"
#include "cli/result_file.hpp"
#include "formats/input/request_text.hpp"
#include "formats/json/answers.hpp"

namespace chemin {
namespace {

SearchRequest search_request_of(const SearchArguments& arguments) try {
    RequestText text;
    for (const auto& [name, value] : arguments.query.options) text.add(name, value);
    if (!arguments.words.empty()) text.add("q", fmt::to_string(fmt::join(arguments.words, " ")));
    if (arguments.words.empty() && !arguments.query.options.contains("kind"))
        throw UsageError{"a search needs a TEXT to look for, or --kind"};
    return text.read_search();
} catch (const Refusal& refusal) {
    throw UsageError{refusal.what()};
}

}  // namespace

void run_search(const SearchArguments& arguments, Console console) {
    const SearchRequest request = search_request_of(arguments);
    const OpenedMap map{arguments.query, console};
    map.expect_roads("a search");
    ResultFile result{arguments.output, {{"name", "kind", "town"}, true}, console.out};
    if (result.writer()) {
        for (const auto& [name, kind, town, location] : map.engine().search(request))
            result.add(result.writer()->spell({{name, kind, town}, location}));
    } else {
        Buffer body;
        write_answer(body, map.engine(), request);
        result.add(text_of(body));
    }
    result.finish();
}

}  // namespace chemin
