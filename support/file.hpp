#pragma once

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "support/error.hpp"

namespace chemin {

/// Says that `action`, such as `read`, has failed with the system's error `code`.
Error system_failure(const std::filesystem::path& path, std::string_view action, int code = errno);

/// Where a chain of symbolic links ends, even if nothing is there yet.
std::filesystem::path behind_links(std::filesystem::path path);

/// Throws `Error` unless `path` is a readable, non-empty regular file.
void require_content(const std::filesystem::path& path);

/// All of a `TextStream`.
std::string read_text(const std::filesystem::path& path);

}  // namespace chemin
