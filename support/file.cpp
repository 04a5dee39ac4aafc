#include "support/file.hpp"

#include <fmt/core.h>
#include <unistd.h>
#include <zlib.h>

#include <memory>
#include <system_error>

#include "support/error.hpp"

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

TextStream::TextStream(const std::filesystem::path& path)
    : path_{path}, file_{path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"), gzclose} {
    if (!file_) throw system_failure(path, "read");
}

bool TextStream::read(std::string& text, std::size_t bytes) {
    const std::size_t start = text.size();
    text.resize(start + bytes);
    const std::size_t got = gzfread(&text[start], 1, bytes, file_.get());
    text.resize(start + got);
    int status = Z_OK;
    const char* cause = gzerror(file_.get(), &status);  // zlib's message starts with the path.
    if (status != Z_OK) throw Error{cause};
    if (gztell(file_.get()) == 0) throw Error{fmt::format("{}: the file is empty", path_.string())};
    return got == bytes;
}

std::optional<double> TextStream::fraction() const {
    std::error_code no_size;
    const std::uintmax_t size = file_size(path_, no_size);
    return no_size ? std::nullopt
                   : std::optional{static_cast<double>(gzoffset(file_.get())) / static_cast<double>(size)};
}

std::string read_text(const std::filesystem::path& path) {
    TextStream stream{path};
    std::string text;
    while (stream.read(text, 1 << 16)) continue;
    return text;
}

}  // namespace chemin
