#include "formats/input/trip_file.hpp"

#include <fmt/core.h>

#include "engine/assignment/assignment.hpp"
#include "formats/input/pair_file.hpp"
#include "support/text.hpp"

namespace chemin {

TripFile read_trips(const std::filesystem::path& path, const Transaction& map, const Network& network) {
    PairFile pairs{path,
                   map,
                   network,
                   {{"trips", Schema::Type::amount, {{"demand", "flow", "volume", "vehicles", "count"}}, 0, 1e9}}};
    const std::size_t trips = pairs.first_other_column();
    TripFile file;
    if (!pairs.index_of(trips)) file.unread_columns = pairs.unread_names();
    pairs.for_each_row([&](TableReader::Row& row) {
        if (file.trips.size() == kMostRoadPairs) throw Error{fmt::format("the limit is {} pairs", kMostRoadPairs)};
        std::ranges::copy(pairs.places(row), std::back_inserter(file.places));
        file.trips.push_back(pairs.index_of(trips) ? pairs.needed_number(row, trips) : 1);
        file.lines.push_back(row.line);
    });
    if (file.trips.empty()) throw Error{fmt::format("{}: the file has no trips", path.string())};
    return file;
}

}  // namespace chemin
