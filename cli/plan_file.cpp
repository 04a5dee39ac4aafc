#include "cli/plan_file.hpp"

#include "engine/options/options.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// For each `FleetFormat`.
constexpr std::array kPlanFileFormats{FileFormat::json, FileFormat::csv,  FileFormat::geojson, FileFormat::gpx,
                                      FileFormat::svg,  FileFormat::html, FileFormat::sol};

std::optional<FleetFormat> format_of(const PlanArguments& arguments) {
    const std::string ending = lower_case(cut(arguments.file.extension().string(), '.').second);
    if (!arguments.format.empty()) return named<FleetFormat>(kFleetFormatNames, arguments.format);
    if (is_one_of(ending, {"jsonl", "ndjson"})) return FleetFormat::json;
    return ending == "htm"   ? FleetFormat::html
           : ending == "xml" ? FleetFormat::gpx
                             : named<FleetFormat>(kFleetFormatNames, ending);
}

}  // namespace

void PlanArguments::add_to(Command& command) {
    const auto choose = [this, &command](const std::string& name) {
        format = name;
        if (!file.empty())
            command.narrow_destination(kPlanFileFormats.at(named<std::size_t>(kFleetFormatNames, name).value()));
    };
    using enum FileFormat;
    command.destination("-o,--output", file, {csv, geojson, json, gpx, svg, html, sol},
                        "A .csv, .json, .geojson, .gpx, .svg, .html or .sol file; default: standard output");
    command.destination("--save", saved, json, "Also the plan in JSON, for --plan");
    command.option("--format", format, "Default: by the file's name, or else CSV for --stops and JSON for a problem")
        .one_of(kFleetFormatNames)
        .on_each(choose);
    command.flag(
        "--json", [choose] { choose("json"); }, "Print the plan as the server would");
}

PlanFile::PlanFile(const PlanArguments& arguments, bool is_from_spreadsheets, std::ostream& out)
    : format_{format_of(arguments).value_or(is_from_spreadsheets ? FleetFormat::csv : FleetFormat::json)},
      is_printed_{arguments.file.empty()},
      file_{arguments.file, out},
      saved_{OutputFile::if_named(arguments.saved, out)} {}

void PlanFile::write(const FleetResult& result, const Transaction* map) {
    if (saved_) saved_->finish(spell_fleet_plan(result, FleetFormat::json, map) + '\n');
    file_.finish(spell_fleet_plan(result, format_, map) + (format_ == FleetFormat::json ? "\n" : ""));
}

}  // namespace chemin
