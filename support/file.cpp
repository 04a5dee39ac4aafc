#include "support/file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <memory>
#include <system_error>

#include "support/error.hpp"
#include "support/text_stream.hpp"

namespace chemin {

Error system_failure(const std::filesystem::path& path, std::string_view action, int code) {
    return Error{fmt::format("{}: cannot {}: {}", path.string(), action, std::generic_category().message(code))};
}

std::filesystem::path behind_links(std::filesystem::path path) {
    constexpr int kMostLinks = 40;
    for (int count = 0; is_symlink(path); ++count) {
        if (count == kMostLinks) throw system_failure(path, "follow the link", ELOOP);
        path = path.parent_path() / read_symlink(path);
    }
    return path;
}

void require_content(const std::filesystem::path& path) {
    if (access(path.c_str(), R_OK) != 0) throw system_failure(path, "read");
    if (!is_regular_file(path)) throw Error{fmt::format("{}: this is not a regular file", path.string())};
    if (file_size(path) == 0) throw Error{fmt::format("{}: the file is empty", path.string())};
}

std::string read_text(const std::filesystem::path& path) {
    TextStream stream{path};
    std::string text;
    while (stream.read(text, 1 << 16)) continue;
    return text;
}

}  // namespace chemin
