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

}  // namespace chemin::test
