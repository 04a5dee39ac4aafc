#include "support/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

#include "support/file.hpp"

namespace chemin {
namespace {

/// For the signal handler, which may take no lock. A program has only a few maps open.
std::array<std::atomic<const MappedFile*>, 64> open_files;

void replace_open_file(const MappedFile* old, const MappedFile* with) {
    for (std::atomic<const MappedFile*>& slot : open_files) {
        if (const MappedFile* expected = old; slot.compare_exchange_strong(expected, with)) return;
    }
}

void explain_crash(int signal) {
    for (const MappedFile* file : open_files) {
        if (file == nullptr || file->stamp() == file->first_stamp()) continue;
        for (const std::string_view part :
             std::array<std::string_view, 3>{"chemin: ", file->complaint_of_change(), "\n"}) {
            if (write(STDERR_FILENO, part.data(), part.size()) < 0) break;
        }
        _exit(1);
    }
    std::signal(signal, SIG_DFL);
    raise(signal);
}

}  // namespace

MappedFile::MappedFile(const std::filesystem::path& path)
    : complaint_{path.string() + ": the file was overwritten while it was in use; replace a map with mv, not with cp"} {
    require_content(path);
    descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ < 0) throw system_failure(path, "read");
    first_stamp_ = stamp();
    if (const int code = map(descriptor_); code != 0) {
        close(descriptor_);
        throw system_failure(path, "map", code);
    }
    replace_open_file(nullptr, this);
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

MappedFile::~MappedFile() {
    replace_open_file(this, nullptr);
    munmap(const_cast<std::byte*>(bytes_.data()), bytes_.size());
    if (descriptor_ >= 0) close(descriptor_);
}

void MappedFile::release_pages() const { madvise(const_cast<std::byte*>(bytes_.data()), bytes_.size(), MADV_DONTNEED); }

MappedFile::Stamp MappedFile::stamp() const {
    struct stat status {};
    fstat(descriptor_, &status);
    return {status.st_size, status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

void MappedFile::explain_crashes() {
    for (const int signal : {SIGBUS, SIGSEGV, SIGFPE, SIGABRT}) std::signal(signal, explain_crash);
}

}  // namespace chemin
