#include "import/gtfs/feed_files.hpp"

#include <fmt/core.h>

#include <set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace chemin::transit {
namespace {

/// The feed of a large country unpacks to 3 GB, and timetables pack to about a tenth.
constexpr std::uint64_t kMostUnpackedBytes = 8'000'000'000;
constexpr std::uint64_t kMostPackingRatio = 100;
constexpr std::uint64_t kHarmlessBytes = 100'000'000;

std::string file_key(const std::filesystem::path& path) { return lower_case(path.filename().string()); }

}  // namespace

std::optional<std::size_t> FeedRow::index_of(const char* column) const {
    auto known = std::ranges::find(columns_, column, [](const auto& entry) { return entry.first; });
    if (known == columns_.end()) {
        const auto found = std::ranges::find(table_.header(), column_key(column), column_key);
        known = columns_.insert(known, {column, {}});
        if (found != table_.header().end()) known->second = found - table_.header().begin();
    }
    return known->second;
}

std::string_view FeedRow::operator[](const char* column) const {
    const std::optional<std::size_t> index = index_of(column);
    return index ? trim(row_->cells[*index]) : std::string_view{};
}

void FeedRow::note(std::string_view reason) const { note_fault(summary_, file_, reason, line()); }

void note_fault(FeedSummary& summary, std::string_view file, std::string_view reason, std::size_t line) {
    ++summary.faults.try_emplace({std::string{file}, std::string{reason}}, FeedSummary::Tally{0, line})
          .first->second.count;
}

FeedFiles::FeedFiles(std::filesystem::path path, FeedSummary& summary) : path_{std::move(path)}, summary_{summary} {
    const std::vector<Member> all = list_members();
    std::set<std::filesystem::path> folders;
    for (const Member& member : all) {
        if (is_one_of(file_key(member.path), {"stops.txt", "stop_times.txt", "trips.txt"}))
            folders.insert(member.path.parent_path());
    }
    const std::filesystem::path top = archive_ ? "" : (path_ / "file").parent_path();
    if (folders.size() > 1 && !folders.contains(top))
        throw Error{fmt::format("{}: it holds several feeds; unpack it, and name each", path_.string())};
    const std::filesystem::path folder = folders.size() == 1 ? *folders.begin() : top;
    std::uint64_t bytes = 0;
    for (const Member& member : all) {
        if (member.path.parent_path() != folder) continue;
        members_.emplace(file_key(member.path), member);
        bytes += std::min(member.bytes, 1000 * kMostUnpackedBytes);
    }
    if (archive_ && bytes > std::clamp(kMostPackingRatio * file_size(path_), kHarmlessBytes, kMostUnpackedBytes)) {
        throw Error{fmt::format("{}: it unpacks to {} MB; the limit is {} MB, and {} times the zip's size",
                                path_.string(), bytes / 1'000'000, kMostUnpackedBytes / 1'000'000, kMostPackingRatio)};
    }
}

std::vector<FeedFiles::Member> FeedFiles::list_members() {
    std::vector<Member> all;
    if (is_directory(path_)) {
        for (auto entry = std::filesystem::recursive_directory_iterator{path_}; entry != decltype(entry){}; ++entry) {
            if (entry.depth() > 0) entry.disable_recursion_pending();
            if (entry->is_regular_file()) all.push_back({entry->path(), entry->file_size()});
        }
        return all;
    }
    return archive_.emplace(path_).members();
}

void FeedFiles::refuse(std::string_view text) const { throw Error{fmt::format("{}: {}", path_.string(), text)}; }

void FeedFiles::read_required(const std::string& file, std::initializer_list<std::string_view> needed,
                              const std::function<void(const FeedRow&)>& visit) const {
    if (read(file, needed, visit) == 0) refuse(fmt::format("{} is empty", file));
}

std::size_t FeedFiles::read(const std::string& file, std::initializer_list<std::string_view> needed,
                            const std::function<void(const FeedRow&)>& visit) const {
    constexpr std::size_t kBlankBytes = 5;  // A byte-order mark and the end of a line.
    const auto member = members_.find(file);
    if (member == members_.end() || member->second.bytes <= kBlankBytes) return 0;
    std::vector<Schema::Column> columns;
    for (const std::string_view name : needed) columns.push_back({name});
    TableReader table =
        archive_ ? TableReader{archive_->open(member->second), (path_ / member->second.path).string(), {columns}}
                 : TableReader{member->second.path, {columns}};
    FeedRow current{file, table, summary_};
    std::size_t count = 0;
    for (TableReader::Row row; table.next(row); ++count) {
        current.move_to(row);
        row.cells.size() > table.header().size() ? current.note("has more cells than the header") : visit(current);
    }
    return count;
}

}  // namespace chemin::transit
