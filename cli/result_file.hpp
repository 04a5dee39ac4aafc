#pragma once

#include <optional>
#include <ostream>

#include "cli/command.hpp"
#include "cli/output_file.hpp"
#include "formats/feature_writer.hpp"

namespace chemin {

struct OutputArguments {
    void add_to(Command& command);

    std::filesystem::path file;  ///< Empty: standard output.
    std::string format;          ///< `csv`, `geojson` or `json`. Empty: by the file's name, or the command's own.
};

/// The columns of a command's result, and the format that it has unless a flag asks for another.
struct ResultLayout {
    std::vector<std::string> columns;
    bool has_points = false;  ///< Otherwise lines or areas. Points are CSV by default, and the others GeoJSON.
    std::ptrdiff_t columns_after_geometry = 0;
};

/// Where a command's features go: to standard output, or into a file that appears at one instant. Throws `Error`.
class ResultFile {
public:
    ResultFile(const OutputArguments& arguments, ResultLayout layout, std::ostream& out);

    /// Nothing if the result is to be the server's replies, one on each line.
    const std::optional<FeatureWriter>& writer() const { return writer_; }

    /// Takes what the writer has spelled, or a reply.
    void add(std::string_view record);
    /// Writes all that has been added.
    void flush() { file_.flush(); }
    void finish();

private:
    std::optional<FeatureWriter> writer_;
    OutputFile file_;
    bool has_records_ = false;
};

}  // namespace chemin
