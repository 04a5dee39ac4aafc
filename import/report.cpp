#include "import/report.hpp"

#include <fmt/core.h>

#include "support/csv.hpp"

namespace chemin {

std::string fault_report(const ImportSummary& summary) {
    struct Row {
        const Notes::Fault* fault;
        std::string profiles{};
    };
    std::map<std::pair<OsmObject, std::string_view>, Row> rows;
    for (const auto& [profile, notes] : summary.notes) {
        for (const Notes::Fault& fault : notes.faults()) {
            std::string& profiles = rows.try_emplace({fault.object, fault.reason}, Row{&fault}).first->second.profiles;
            profiles.append(profiles.empty() ? "" : " ").append(profile);
        }
    }
    std::string csv = "type,id,lon,lat,reason,tag,profiles\n";
    for (const auto& [key, row] : rows) {
        const auto& [object, reason, tag, place] = *row.fault;
        write_csv_row(csv, std::vector<std::string>{
                               std::string{name_of(object.type)}, std::to_string(static_cast<std::int64_t>(object.id)),
                               place ? fmt::format("{:.7f}", place->lon()) : "",
                               place ? fmt::format("{:.7f}", place->lat()) : "", reason, tag, row.profiles});
    }
    return csv;
}

}  // namespace chemin
