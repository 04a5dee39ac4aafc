#include "cli/output_file.hpp"

#include <fmt/core.h>

#include "support/error.hpp"

namespace chemin {

OutputFile::OutputFile(const std::filesystem::path& path, std::ostream& out) : out_{out} {
    if (!path.empty() && path != "-") file_.emplace(path);
}

void OutputFile::flush() {
    if (file_) {
        file_->write(as_bytes(std::span{text}), file_size_);
        file_size_ += text.size();
    } else if (!(out_ << text << std::flush)) {
        throw Error{"cannot write to standard output"};
    }
    text.clear();
}

void OutputFile::spill() {
    if (text.size() > 1 << 18) flush();
}

void OutputFile::finish(std::string_view last) {
    text += last;
    flush();
    if (file_) file_->commit();
}

}  // namespace chemin
