#include "cli/result_file.hpp"

#include <fmt/core.h>

#include <utility>

#include "support/text.hpp"

namespace chemin {
namespace {

std::optional<FeatureWriter> writer_for(const OutputArguments& arguments, ResultLayout layout) {
    using Format = FeatureWriter::Format;
    const std::string extension = lower_case(arguments.file.extension().string());
    if (arguments.format == "json" || is_one_of(extension, {".jsonl", ".ndjson"})) return std::nullopt;
    const bool is_csv = !arguments.format.empty()
                            ? arguments.format == "csv"
                            : extension == ".csv" || (layout.has_points && !extension.ends_with("json"));
    const Format of_csv = layout.has_points ? Format::csv_of_points : Format::csv_with_wkt;
    return FeatureWriter{is_csv ? of_csv : Format::geojson, std::move(layout.columns), layout.columns_after_geometry};
}

}  // namespace

void OutputArguments::add_to(Command& command) {
    constexpr std::array<std::string_view, 3> kFormats{"csv", "geojson", "json"};
    const auto choose = [this, &command](const std::string& name) {
        format = name;
        command.narrow_destination(name == "csv"    ? FileFormat::csv
                                   : name == "json" ? FileFormat::json
                                                    : FileFormat::geojson);
    };
    command.destination("-o,--output", file, {FileFormat::csv, FileFormat::geojson, FileFormat::json},
                        "A .csv or .geojson file; default: standard output");
    command.option("--format", format, "Default: by the file's name, or else CSV for points and GeoJSON for the rest")
        .one_of(kFormats)
        .on_each(choose);
    command.flag(
        "--json", [choose] { choose("json"); }, "Print each reply as the server would, on a line");
}

ResultFile::ResultFile(const OutputArguments& arguments, ResultLayout layout, std::ostream& out)
    : writer_{writer_for(arguments, std::move(layout))}, file_{arguments.file, out} {
    if (writer_) file_.text = writer_->head();
}

void ResultFile::add(std::string_view record) {
    if (writer_ && std::exchange(has_records_, true)) file_.text += writer_->separator();
    file_.text.append(record).append(writer_ ? "" : "\n");
}

void ResultFile::finish() { file_.finish(writer_ ? writer_->tail() : ""); }

}  // namespace chemin
