#include "support/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <memory>
#include <system_error>

#include "support/error.hpp"

namespace chemin {
namespace {

Error system_failure(const std::filesystem::path& path, std::string_view action, int code = errno) {
    return Error{fmt::format("{}: cannot {}: {}", path.string(), action, std::generic_category().message(code))};
}

/// Whether `path` still names the file that is open as `descriptor`.
bool still_names(const std::filesystem::path& path, int descriptor) {
    struct stat named {};
    struct stat opened {};
    return stat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 && named.st_ino == opened.st_ino;
}

}  // namespace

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

MappedFile::MappedFile(const std::filesystem::path& path) {
    require_content(path);
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) throw system_failure(path, "read");
    const int code = map(descriptor);
    close(descriptor);
    if (code != 0) throw system_failure(path, "map", code);
}

MappedFile::MappedFile(int descriptor, const std::filesystem::path& path) {
    if (const int code = map(descriptor); code != 0) throw system_failure(path, "map", code);
}

int MappedFile::map(int descriptor) {
    const auto size = static_cast<std::size_t>(lseek(descriptor, 0, SEEK_END));
    void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0);
    if (start == MAP_FAILED) return errno;
    madvise(start, size, MADV_HUGEPAGE);  // Only a hint. It saves searches most TLB misses.
    bytes_ = {static_cast<const std::byte*>(start), size};
    return 0;
}

MappedFile::~MappedFile() { munmap(const_cast<std::byte*>(bytes_.data()), bytes_.size()); }

void MappedFile::release_pages() const { madvise(const_cast<std::byte*>(bytes_.data()), bytes_.size(), MADV_DONTNEED); }

// The temporary file has a fixed name, so the next run reuses one that a killed run left behind. The lock keeps two
// live runs from sharing it.
AtomicFile::AtomicFile(std::filesystem::path target)
    : target_{std::move(target)}, temporary_{target_.string() + ".part"} {
    if (exists(target_) && !is_regular_file(target_)) {
        throw Error{fmt::format("{}: cannot write: this is not a regular file", target_.string())};
    }
    descriptor_ = open(temporary_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor_ < 0) throw system_failure(target_, "write");
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 || !still_names(temporary_, descriptor_) ||
        ftruncate(descriptor_, 0) != 0) {
        close(descriptor_);
        throw Error{fmt::format("{}: another process is writing this file", target_.string())};
    }
}

AtomicFile::AtomicFile(const Unnamed& unnamed)
    : target_{unnamed.folder}, descriptor_{open(target_.c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, 0600)} {
    if (descriptor_ < 0) throw system_failure(target_, "write");
}

AtomicFile::~AtomicFile() {
    if (still_names(temporary_, descriptor_)) unlink(temporary_.c_str());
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

void AtomicFile::commit() {
    if (fsync(descriptor_) != 0 || rename(temporary_.c_str(), target_.c_str()) != 0)
        throw system_failure(target_, "write");
    // Syncing the folder makes the rename survive a crash.
    const int folder = open(absolute(target_).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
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
