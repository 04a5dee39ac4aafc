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
    return FeatureWriter{is_csv ? of_csv : Format::geojson, std::move(layout.columns)};
}

}  // namespace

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
