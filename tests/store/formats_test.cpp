#include "support/file.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/reply.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {

// These files are never made anew. A new format version adds its own, from the same inputs.
TEST_CASE("the map files and the profile of every released format still open, whole") {
    const std::string folder = CHEMIN_SOURCE_DIR "/tests/formats/";
    const std::string version = GENERATE("1");
    const Scratch scratch;
    const auto unpacked = [&](const std::string& name) {
        return scratch.write(name, read_text(folder + version + '/' + name + ".gz"));
    };
    const auto weight = [](const std::vector<std::string>& places) {
        std::vector<std::string> words{"route", "--json"};
        words.insert(words.end(), places.begin(), places.end());
        const Reply reply{run(words).out};
        return (reply.has("routes") ? reply["routes"][0] : reply)["weight"].number();
    };
    const std::string roads = unpacked("roads");
    CHECK(run({"info", roads, "--verify"}).status == 0);
    CHECK(run({"compare", roads, "--queries", "20"}).status == 0);
    CHECK(weight({roads, "0,0", "0.002,0.001", "--metric", "shortest"}) == near(333.6, 0.2));
    CHECK(weight({roads, "0,0", "0.002,0.001", "--metric", "shortest", "--profile", "foot"}) == near(268.5, 0.2));
    CHECK(weight({unpacked("grid"), "0,0", "1,1"}) == 2);
    CHECK(weight({unpacked("graph"), "1", "2"}) == 2);
    CHECK(run({"import", folder + "roads.osm", "-o", scratch.path("new"), "--profile", unpacked("profile.toml")})
              .status == 0);
}

}  // namespace chemin::test
