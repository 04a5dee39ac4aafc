#pragma once

#include "cli/command.hpp"
#include "cli/output_file.hpp"
#include "formats/fleet/answer.hpp"

namespace chemin {

struct PlanArguments {
    void add_to(Command& command);

    std::filesystem::path file;   ///< Empty: standard output.
    std::string format;           ///< Empty: by the file's name.
    std::filesystem::path saved;  ///< For the JSON too.
};

/// Where a fleet's plan goes. Its files are opened at once, so that none fails after the search. Throws `Error`.
class PlanFile {
public:
    /// Unless the arguments say otherwise, a plan from spreadsheets is CSV, and any other JSON.
    PlanFile(const PlanArguments& arguments, bool is_from_spreadsheets, std::ostream& out);

    FleetFormat format() const { return format_; }
    bool prints_json() const { return format_ == FleetFormat::json && is_printed_; }
    /// `map` may be null.
    void write(const FleetResult& result, const Transaction* map);

private:
    FleetFormat format_;
    bool is_printed_;
    OutputFile file_;
    std::optional<OutputFile> saved_;
};

}  // namespace chemin
