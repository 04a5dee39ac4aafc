#include "support/csv_stream.hpp"

namespace chemin {

CsvStream::CsvStream(const std::filesystem::path& path, std::span<const std::string_view> wanted)
    : file_{path}, has_more_{file_.read(text_, kLookahead)}, reader_{table.find_header(text_, wanted, path.string())} {
    if (!reader_) CsvTable::refuse_header(wanted, path.string());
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
        read_more(before.rest().size());
    }
    return !table.rows.empty();
}

void CsvStream::read_more(std::size_t bytes) {
    text_.erase(0, text_.size() - reader_->rest().size());
    has_more_ = file_.read(text_, bytes);
    reader_->resume(text_);
}

}  // namespace chemin
