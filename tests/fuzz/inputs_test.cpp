#include "support/file.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/helpers/check.hpp"

namespace chemin::test {

TEST_CASE("the fuzzers' seeds and findings are answered or refused") {
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{CHEMIN_SOURCE_DIR "/tests/fuzz/inputs"}) {
        if (!entry.is_regular_file()) continue;
        CAPTURE(entry.path());
        CHECK_NOTHROW(feed(entry.path().parent_path().filename().string(), read_text(entry.path())));
        ++count;
    }
    CHECK(count > 10);
}

// A seed that is refused leads a fuzzer no further than the check that refuses it.
TEST_CASE("the fuzzers' seeds are accepted") {
    const auto is_accepted = [](const std::filesystem::path& name) {
        return feed(name.parent_path().string(), read_text(CHEMIN_SOURCE_DIR "/tests/fuzz/inputs" / name));
    };
    for (const char* seed :
         {"body/route",    "conditions/rules", "usual_speeds/week", "csv/places",   "csv/speeds",    "dimacs/negative",
          "grid/room",     "map/graph",        "map/roads",         "packed/arcs",  "packed/boxes",  "packed/numbers",
          "packed/points", "places/csv",       "places/geojson",    "places/gpx",   "url/search",    "url/isochrone",
          "url/match",     "url/route",        "url/table",         "url/tile",     "url/trip",      "gtfs/town",
          "url/journey",   "fleet/day",        "fleet/matrices",    "stops/csv",    "scenario/room", "tntp/braess",
          "fleet/again",   "vehicles/csv",     "vrplib/line",       "realtime/town"}) {
        CAPTURE(seed);
        CHECK(is_accepted(seed));
    }
    CHECK(!is_accepted("map/damaged-flag"));
}

}  // namespace chemin::test
