#include "import/terrain/raster_files.hpp"

#include <fmt/core.h>

#include "support/file.hpp"
#include "support/text.hpp"
#include "support/zip_archive.hpp"

namespace chemin {
namespace {

/// macOS leaves hidden twins of files in folders and archives.
bool is_named_like(const std::filesystem::path& path, std::initializer_list<std::string_view> endings) {
    const std::string name = lower_case(path.filename().string());
    return !name.starts_with('.') &&
           std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

std::vector<ZipArchive::Member> rasters_in(const ZipArchive& archive) {
    std::vector<ZipArchive::Member> members = archive.members();
    std::erase_if(members, [](const auto& member) { return !is_named_like(member.path, {".hgt", ".tif", ".tiff"}); });
    return members;
}

bool holds_heights(const std::filesystem::path& file) {
    if (is_named_like(file, {".hgt", ".hgt.gz", ".hgt.zip", ".tif", ".tiff"})) return true;
    return is_named_like(file, {".zip"}) && !rasters_in(ZipArchive{file}).empty();
}

}  // namespace

std::vector<std::filesystem::path> find_rasters(std::span<const std::filesystem::path> paths) {
    std::vector<std::filesystem::path> rasters;
    for (const std::filesystem::path& path : paths) {
        if (!is_directory(path)) {
            require_content(path);
            rasters.push_back(path);
            continue;
        }
        const std::ptrdiff_t known = std::ssize(rasters);
        for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator{path}) {
            if (is_regular_file(file) && holds_heights(file)) rasters.push_back(file);
        }
        if (std::ssize(rasters) == known)
            throw Error{fmt::format("{}: the folder has no .hgt, .hgt.zip or .tif files", path.string())};
        std::sort(rasters.begin() + known, rasters.end());
    }
    return rasters;
}

void for_each_raster(const std::filesystem::path& path, const Box& wanted,
                     const std::function<void(HeightRaster&)>& visit) {
    const auto take = [&](std::optional<HeightRaster> raster) {
        if (raster) visit(*raster);
    };
    if (is_named_like(path, {".hgt", ".hgt.gz"}))
        return take(read_hgt(
            path, [&] { return read_text(path); }, wanted));
    if (!is_named_like(path, {".zip"})) return take(read_geotiff(path, absolute(path), wanted));

    const ZipArchive archive{path};
    const std::vector<ZipArchive::Member> members = rasters_in(archive);
    if (members.empty())
        throw Error{fmt::format("{}: the archive has no .tif, and no tile such as N42E001.hgt", path.string())};
    for (const ZipArchive::Member& member : members) {
        const std::filesystem::path name = path / member.path.relative_path();
        const auto unpack = [&] {
            constexpr std::uint64_t kLargest = 500'000'000;
            if (member.bytes > kLargest) throw Error{fmt::format("{}: the tile is larger than 500 MB", name.string())};
            std::string bytes;
            archive.open(member)(bytes, member.bytes + 1);  // Reading past the end compares the checksum.
            return bytes;
        };
        take(is_named_like(name, {".hgt"}) ? read_hgt(name, unpack, wanted)
                                           : read_geotiff(name, "/vsizip/" + absolute(name).string(), wanted));
    }
}

}  // namespace chemin
