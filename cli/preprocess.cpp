#include <algorithm>

#include "cli/commands.hpp"
#include "cli/stage_meter.hpp"
#include "engine/map_builder.hpp"

namespace chemin {
namespace {

struct PreprocessArguments {
    std::filesystem::path map;
    std::vector<std::string> algorithms{"ch", "alt", "cch"};
};

void run_preprocess(PreprocessArguments& arguments, Console console) {
    const auto is_wanted = [&](std::string_view name) { return std::ranges::count(arguments.algorithms, name) > 0; };
    StageMeter meter{console.err};
    preprocess_map_file(arguments.map,
                        {.hierarchy = is_wanted("ch"),
                         .dissection = is_wanted("cch") || is_wanted("alt"),
                         .hub_labels = is_wanted("hub")},
                        meter);
    meter.report(console.out);
}

}  // namespace

void define_preprocess(Command& command) {
    PreprocessArguments& arguments = command.runs(run_preprocess);
    constexpr std::array<std::string_view, 4> kIndexes{"ch", "alt", "cch", "hub"};
    command.option("MAP", arguments.map, "A map file").required();
    command.option("--algorithm", arguments.algorithms, "Default: ch,alt,cch").with_commas().one_of(kIndexes);
    command.add_threads();
}

}  // namespace chemin
