#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

struct zip;

namespace chemin {

/// A zip archive, by libzip. Failures throw `Error`.
class ZipArchive {
public:
    struct Member {
        std::filesystem::path path;
        std::uint64_t bytes = 0;  ///< Unpacked.
        std::uint64_t index = 0;
    };
    /// As `TextStream::read`.
    using Reader = std::function<bool(std::string& text, std::size_t bytes)>;

    explicit ZipArchive(std::filesystem::path path);

    std::vector<Member> members() const;
    /// It gives no more than `member.bytes`, whatever the archive holds.
    Reader open(const Member& member) const;

private:
    std::filesystem::path path_;
    std::shared_ptr<zip> archive_;
};

}  // namespace chemin
