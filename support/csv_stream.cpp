#include "support/csv_stream.hpp"

#include <fmt/core.h>

#include "support/error.hpp"

namespace chemin {

CsvStream::CsvStream(const std::filesystem::path& path, std::span<const std::string_view> wanted)
    : file_{path}, source_{std::bind_front(&TextStream::read, &*file_)}, name_{path.string()} {
    start(wanted);
}

CsvStream::CsvStream(Source source, std::string name, std::span<const std::string_view> wanted)
    : source_{std::move(source)}, name_{std::move(name)} {
    start(wanted);
}

void CsvStream::start(std::span<const std::string_view> wanted) {
    has_more_ = source_(text_, kLookahead);
    reader_ = table.find_header(text_, wanted, name_);
    if (!reader_) CsvTable::refuse_header(wanted, name_);
}

bool CsvStream::read_rows(std::size_t count) {
    table.rows.clear();
    while (table.rows.size() < count) {
        if (has_more_ && reader_->rest().size() < kLookahead) read_more(kLookahead);
        const CsvReader before = *reader_;
        const bool is_added = table.add_row(*reader_);
        if (!has_more_ && !is_added) break;
        if (!has_more_ || !reader_->rest().empty()) continue;
        // The row may go on in the part of the file that is still to come.
        if (is_added) table.rows.pop_back();
        reader_ = before;
        if (before.rest().size() > kLongestRow)
            throw Error{fmt::format("{}: a row is longer than the limit of {} MiB", name_, kLongestRow >> 20)};
        read_more(before.rest().size());
    }
    return !table.rows.empty();
}

void CsvStream::read_more(std::size_t bytes) {
    text_.erase(0, text_.size() - reader_->rest().size());
    has_more_ = source_(text_, bytes);
    reader_->resume(text_);
}

}  // namespace chemin
