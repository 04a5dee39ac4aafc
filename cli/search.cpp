#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/opened_map.hpp"
#include "cli/result_file.hpp"
#include "formats/input/option_reader.hpp"
#include "formats/json/answers.hpp"
#include "routing/geocoding/geocoder.hpp"

namespace chemin {
namespace {

struct SearchArguments : MapArguments {
    std::vector<std::string> words;
    SearchRequest search;
    OutputArguments output;
};

void run_search(SearchArguments& arguments, Console console) {
    SearchRequest& request = arguments.search;
    if (arguments.words.empty() && request.kind.empty())
        throw UsageError{"a search needs a TEXT to look for, or --kind"};
    request.q = fmt::to_string(fmt::join(arguments.words, " "));
    const OpenedMap map{arguments, console};
    map.expect_roads("a search");
    ResultFile result{
        arguments.output,
        {{"name", "kind", "town", "confidence", "label", "street", "housenumber", "postcode", "country"}, true, 6},
        console.out};
    if (result.writer()) {
        for (const api::NamedPlace& place : map->search(request).features) {
            result.add(result.writer()->spell({{place.name, place.kind, place.town, place.confidence, place.label,
                                                place.street, place.housenumber, place.postcode, place.country},
                                               place.location}));
        }
    } else {
        Buffer body;
        write_answer(body, *map, request);
        result.add(text_of(body));
    }
    result.finish();
}

}  // namespace

void define_search(Command& command) {
    SearchArguments& arguments = command.runs(run_search);
    arguments.add_bare_map(command);
    command.option("TEXT", arguments.words, "An address, a name or the beginnings of its words");
    command.options({&arguments.search}, {"q"});
    arguments.output.add_to(command);
}

}  // namespace chemin
