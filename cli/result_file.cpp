#include "cli/result_file.hpp"

#include <fmt/core.h>

#include <utility>

#include "support/text.hpp"

namespace chemin {
namespace {

std::optional<FeatureWriter> writer_for(const OutputArguments& arguments, ResultLayout layout) {
    using Format = FeatureWriter::Format;
    if (arguments.format == "json") return std::nullopt;
    const std::string extension = lower_case(arguments.file.extension().string());
    const bool is_csv = !arguments.format.empty()
                            ? arguments.format == "csv"
                            : extension == ".csv" || (layout.has_points && !extension.ends_with("json"));
    const Format of_csv = layout.has_points ? Format::csv_of_points : Format::csv_with_wkt;
    return FeatureWriter{is_csv ? of_csv : Format::geojson, std::move(layout.columns)};
}

}  // namespace

ResultFile::ResultFile(const OutputArguments& arguments, ResultLayout layout,
                       std::span<const std::filesystem::path> inputs, std::ostream& out)
    : writer_{writer_for(arguments, std::move(layout))}, out_{out}, text_{writer_ ? writer_->head() : ""} {
    if (arguments.file.empty() || arguments.file == "-") return;
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code missing; equivalent(input, arguments.file, missing))
            throw Error{fmt::format("{}: the result would overwrite its own input", arguments.file.string())};
    }
    if (arguments.format.empty() &&
        is_one_of(lower_case(arguments.file.extension().string()), {".gpx", ".shp", ".gpkg", ".kml", ".xlsx"}))
        throw UsageError{fmt::format("{}: the result is CSV or GeoJSON", arguments.file.string())};
    file_.emplace(arguments.file);
}

void ResultFile::add(std::string_view record) {
    if (writer_ && std::exchange(has_records_, true)) text_ += writer_->separator();
    text_.append(record).append(writer_ ? "" : "\n");
}

void ResultFile::flush() {
    if (file_) {
        file_->write(as_bytes(std::span{text_}), file_size_);
        file_size_ += text_.size();
    } else if (!(out_ << text_ << std::flush)) {
        throw Error{"cannot write to standard output"};
    }
    text_.clear();
}

void ResultFile::finish() {
    if (writer_) text_ += writer_->tail();
    flush();
    if (file_) file_->commit();
}

}  // namespace chemin
