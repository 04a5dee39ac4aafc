#include "support/zip_archive.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>

#include "support/file.hpp"

namespace chemin {

ZipArchive::ZipArchive(std::filesystem::path path) : path_{std::move(path)} {
    require_content(path_);
    zip* const opened = zip_open(path_.c_str(), ZIP_RDONLY, nullptr);
    if (opened == nullptr) throw Error{fmt::format("{}: this is not a whole zip archive", path_.string())};
    archive_.reset(opened, zip_discard);
}

std::vector<ZipArchive::Member> ZipArchive::members() const {
    std::vector<Member> all;
    zip_stat_t entry{};
    for (zip_uint64_t index = 0; zip_stat_index(archive_.get(), index, 0, &entry) == 0; ++index) {
        std::string name = entry.name;
        std::ranges::replace(name, '\\', '/');
        all.push_back({name, entry.size, index});
    }
    return all;
}

ZipArchive::Reader ZipArchive::open(const Member& member) const {
    const std::string name = (path_ / member.path).string();
    zip_file_t* const opened = zip_fopen_index(archive_.get(), member.index, 0);
    if (opened == nullptr) throw Error{fmt::format("{}: {}", name, zip_strerror(archive_.get()))};
    return [name, archive = archive_, file = std::shared_ptr<zip_file_t>{opened, zip_fclose}, left = member.bytes](
               std::string& text, std::size_t bytes) mutable {
        const std::size_t before = text.size();
        for (zip_int64_t got = 1; got > 0 && text.size() < before + bytes;) {
            const std::size_t at = text.size();
            text.resize(before + bytes);
            got = zip_fread(file.get(), text.data() + at, text.size() - at);
            // A zip may lie about its sizes.
            if (got < 0 || static_cast<std::uint64_t>(got) > left) throw Error{name + ": the zip is damaged here"};
            left -= static_cast<std::uint64_t>(got);
            text.resize(at + static_cast<std::size_t>(got));
        }
        return text.size() == before + bytes;
    };
}

}  // namespace chemin
