#include <filesystem>
#include <fstream>
#include <map>

#include "support/text.hpp"
#include "tests/helpers/check.hpp"

namespace chemin::test {
namespace {

namespace fs = std::filesystem;

/// A layer may use those before it. A front may use every layer, and no other front.
constexpr auto kLayers = std::to_array<std::string_view>(
    {"support", "graph", "store", "import", "preprocess", "routing", "planning", "engine", "formats"});
constexpr auto kFronts = std::to_array<std::string_view>({"http", "cli", "library", "python"});

/// Both paths are from the project's root.
bool may_include(std::string_view file, std::string_view header) {
    const std::string_view own = cut(file, '/').first;
    const std::string_view other = cut(header, '/').first;
    // What is installed must work without the rest.
    if (file.starts_with("library/include/") || file.starts_with("library/example/")) return other == "chemin";
    // The installed structs are everyone's; the library's functions are its users'.
    if (header == "chemin/chemin.hpp") return own == "library";
    if (own == other || other == "chemin") return true;
    if (other == "http") return file == "cli/serve.cpp" || file == "cli/limit_flags.hpp";
    if (own == "routing" && other == "import") return false;
    const std::optional<std::size_t> used = named<std::size_t>(kLayers, other);
    return used && *used < named<std::size_t>(kLayers, own).value_or(kLayers.size());
}

bool is_part(std::string_view folder) { return named<int>(kLayers, folder) || named<int>(kFronts, folder); }

/// The project's own headers that a file includes, with quotes or with angle brackets.
std::vector<std::string> own_includes(const fs::path& file) {
    std::vector<std::string> headers;
    std::ifstream text{file};
    for (std::string line; std::getline(text, line);) {
        std::erase(line, ' ');
        if (!line.starts_with("#include")) continue;
        const std::size_t start = line.find_first_of("\"<");
        const std::string header = line.substr(start + 1, line.find_first_of("\">", start + 1) - start - 1);
        if (line[start] == '"' || is_part(cut(header, '/').first) || header.starts_with("chemin/"))
            headers.push_back(fs::path{header}.lexically_normal().string());
    }
    return headers;
}

bool is_source(const fs::path& file) { return file.extension() == ".cpp" || file.extension() == ".hpp"; }

}  // namespace

TEST_CASE("the rules of the layout refuse each kind of wrong include") {
    CHECK(may_include("engine/engine.cpp", "routing/router.hpp"));
    CHECK(may_include("cli/serve.cpp", "http/api.hpp"));
    CHECK_FALSE(may_include("graph/network.hpp", "store/map_file.hpp"));
    CHECK_FALSE(may_include("routing/router.cpp", "import/profile.hpp"));
    CHECK_FALSE(may_include("formats/polyline.cpp", "cli/commands.hpp"));
    CHECK_FALSE(may_include("cli/route.cpp", "http/api.hpp"));
    CHECK_FALSE(may_include("http/api.cpp", "chemin/chemin.hpp"));
    CHECK(may_include("routing/weights/weighting.cpp", "chemin/request.hpp"));
    CHECK_FALSE(may_include("library/include/chemin/chemin.hpp", "graph/geo.hpp"));
    CHECK_FALSE(may_include("engine/engine.cpp", "../http/api.hpp"));
    CHECK_FALSE(may_include("engine/engine.cpp", "tests/helpers/dice.hpp"));
}

TEST_CASE("each folder includes only what the layout allows") {
    const fs::path root = CHEMIN_SOURCE_DIR;
    std::map<std::string, int> includes_by_folder;
    for (const fs::path& folder : fs::directory_iterator{root}) {
        const std::string name = folder.filename().string();
        const bool is_other = name.starts_with('.') || name.starts_with("build") ||
                              is_one_of(name, {"tests", "benchmarks", "node_modules"});
        if (!is_directory(folder) || is_other) continue;
        for (const fs::path& path : fs::recursive_directory_iterator{folder}) {
            if (!is_source(path)) continue;
            const std::string file = path.lexically_relative(root).string();
            CAPTURE(file);
            REQUIRE(is_part(name));
            for (const std::string& header : own_includes(path)) {
                CAPTURE(header);
                CHECK(may_include(file, header));
                ++includes_by_folder[name];
            }
        }
    }
    for (const char* folder : {"support", "routing", "engine", "formats", "http", "cli", "library", "python"})
        CHECK(includes_by_folder[folder] > 0);
}

}  // namespace chemin::test
