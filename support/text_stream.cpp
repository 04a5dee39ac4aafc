#include "support/text_stream.hpp"

#include <fmt/core.h>

#include <unistd.h>
#include <array>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <cstdio>

#include "support/file.hpp"

namespace chemin {

// Boost reads all members of a gzip file, and all streams of one from pbzip2.
struct TextStream::Chain {
    static constexpr std::streamsize kBufferBytes = 1 << 16;

    /// The bytes as they are stored: those in memory, and then the rest of the file.
    struct Stored : boost::iostreams::source {
        Chain* chain;

        std::streamsize read(char* out, std::streamsize wanted) const {
            std::size_t got = chain->in_memory.copy(out, static_cast<std::size_t>(wanted));
            chain->in_memory.remove_prefix(got);
            if (got == 0 && chain->file) got = std::fread(out, 1, static_cast<std::size_t>(wanted), chain->file.get());
            chain->offset += got;
            return got > 0 ? static_cast<std::streamsize>(got) : -1;
        }
    };

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{nullptr, std::fclose};
    std::array<char, 4> head{};  ///< Of the file, since a pipe cannot be read twice.
    std::string_view in_memory;
    std::size_t offset = 0;
    bool has_text = false;
    boost::iostreams::filtering_istream unpacked;
};

TextStream::TextStream(const std::filesystem::path& path) : path_{path}, chain_{std::make_unique<Chain>()} {
    chain_->file.reset(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"));
    if (!chain_->file) throw system_failure(path, "read");
    chain_->in_memory = {chain_->head.data(),
                         std::fread(chain_->head.data(), 1, chain_->head.size(), chain_->file.get())};
    choose_unpacker();
}

TextStream::TextStream(std::string_view bytes, std::string name)
    : path_{std::move(name)}, chain_{std::make_unique<Chain>()} {
    chain_->in_memory = bytes;
    choose_unpacker();
}

TextStream::~TextStream() = default;

void TextStream::choose_unpacker() {
    namespace io = boost::iostreams;
    packing_ = chain_->in_memory.starts_with("\x1f\x8b") ? ".gz" : chain_->in_memory.starts_with("BZh") ? ".bz2" : "";
    if (packing_ == ".gz")
        chain_->unpacked.push(io::gzip_decompressor{io::gzip::default_window_bits, Chain::kBufferBytes},
                              Chain::kBufferBytes);
    if (packing_ == ".bz2") chain_->unpacked.push(io::bzip2_decompressor{}, Chain::kBufferBytes);
    chain_->unpacked.push(Chain::Stored{{}, chain_.get()}, Chain::kBufferBytes);
}

bool TextStream::read(std::string& text, std::size_t bytes) {
    const std::size_t start = text.size();
    text.resize(start + bytes);
    const auto got =
        static_cast<std::size_t>(chain_->unpacked.read(&text[start], static_cast<std::streamsize>(bytes)).gcount());
    text.resize(start + got);
    if (chain_->file && std::ferror(chain_->file.get()) != 0) throw system_failure(path_, "read");
    if (chain_->unpacked.bad())
        throw Error{fmt::format("{}: the {} file is damaged or cut short", path_.string(), packing_)};
    chain_->has_text |= got > 0;
    if (!chain_->has_text) throw Error{fmt::format("{}: the file is empty", path_.string())};
    return got == bytes;
}

std::optional<double> TextStream::fraction() const {
    std::error_code no_size;
    const std::uintmax_t size = file_size(path_, no_size);
    return no_size ? std::nullopt : std::optional{static_cast<double>(chain_->offset) / static_cast<double>(size)};
}

}  // namespace chemin
