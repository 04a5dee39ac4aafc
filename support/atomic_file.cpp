#include "support/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <random>

#include "support/file.hpp"

namespace chemin {
namespace {

std::filesystem::path folder_of(const std::filesystem::path& file) { return absolute(file).parent_path(); }

std::filesystem::path draft_name_beside(const std::filesystem::path& target) {
    return folder_of(target) / fmt::format(".chemin-{:08x}.part", std::random_device{}());
}

}  // namespace

// The draft has no name until it is committed, so a program that is killed leaves nothing behind. Network file systems
// cannot do that.
AtomicFile::AtomicFile(const std::filesystem::path& target) : target_{behind_links(target)} {
    if (exists(target) && !is_regular_file(target))
        throw Error{fmt::format("{}: cannot write: this is not a regular file", target.string())};
    const mode_t mode = exists(target_) ? 0600 : 0666;
    descriptor_ = open(folder_of(target_).c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, mode);
    if (descriptor_ < 0 && errno == EOPNOTSUPP) {
        draft_ = draft_name_beside(target_);
        descriptor_ = open(draft_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    }
    if (descriptor_ < 0) throw system_failure(target, "write");
}

AtomicFile::AtomicFile(const Unnamed& unnamed)
    : target_{unnamed.folder}, descriptor_{open(target_.c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, 0600)} {
    if (descriptor_ < 0) throw system_failure(target_, "write");
}

AtomicFile::~AtomicFile() {
    if (!draft_.empty()) unlink(draft_.c_str());
    close(descriptor_);
}

void AtomicFile::write(std::span<const std::byte> bytes, std::size_t offset) {
    while (!bytes.empty()) {
        const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (written < 0) throw system_failure(target_, "write");
        bytes = bytes.subspan(static_cast<std::size_t>(written));
        offset += static_cast<std::size_t>(written);
    }
}

// Only root may give a file away. If even the group cannot be kept, the new group gets none of its rights.
void AtomicFile::inherit_access() const {
    struct stat old {};
    if (stat(target_.c_str(), &old) != 0) return;
    const bool keeps_group = fchown(descriptor_, old.st_uid, old.st_gid) == 0 ||
                             fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid) == 0;
    constexpr const char* kAccessList = "system.posix_acl_access";
    std::array<char, 4096> list{};
    if (const ssize_t size = getxattr(target_.c_str(), kAccessList, list.data(), list.size()); size > 0)
        fsetxattr(descriptor_, kAccessList, list.data(), size, 0);
    fchmod(descriptor_, old.st_mode & (keeps_group ? 0777 : 0707));
}

void AtomicFile::commit() {
    inherit_access();
    if (fsync(descriptor_) != 0) throw system_failure(target_, "write");
    if (draft_.empty()) {
        const std::filesystem::path name = draft_name_beside(target_);
        const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_);
        if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0)
            throw system_failure(target_, "write");
        draft_ = name;
    }
    if (rename(draft_.c_str(), target_.c_str()) != 0) throw system_failure(target_, "write");
    draft_.clear();

    // Syncing the folder makes the rename survive a crash.
    const int folder = open(folder_of(target_).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

void write_text(const std::filesystem::path& path, std::string_view text) {
    AtomicFile file{path};
    file.write(as_bytes(std::span{text}));
    file.commit();
}

}  // namespace chemin
