#include "engine/learning/spool.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "support/file.hpp"

namespace chemin {
namespace {

Error spool_failure(std::string_view action) { return system_failure(std::filesystem::temp_directory_path(), action); }

}  // namespace

SpoolFile::SpoolFile() : file_{nullptr, std::fclose} {
    std::string name = std::filesystem::temp_directory_path() / "chemin-XXXXXX";
    file_.reset(fdopen(mkostemp(name.data(), O_CLOEXEC), "w+b"));
    if (!file_) throw spool_failure("make a temporary file");
    unlink(name.c_str());
}

void SpoolFile::append(std::span<const std::byte> block) {
    const std::size_t size = block.size();
    if (std::fseek(file_.get(), 0, SEEK_END) != 0 || std::fwrite(&size, sizeof size, 1, file_.get()) != 1 ||
        std::fwrite(block.data(), size, 1, file_.get()) != 1 || std::fflush(file_.get()) != 0)
        throw spool_failure("write a temporary file");
}

void SpoolFile::read(const std::function<void*(std::size_t)>& room, const std::function<void()>& visit) const {
    std::rewind(file_.get());
    for (std::size_t size = 0; std::fread(&size, sizeof size, 1, file_.get()) == 1; visit()) {
        if (std::fread(room(size), size, 1, file_.get()) != 1) break;
    }
    if (std::feof(file_.get()) == 0) throw spool_failure("read a temporary file");
}

}  // namespace chemin
