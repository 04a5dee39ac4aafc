#include "store/section_file.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <fstream>
#include <set>
#include <tuple>

#include "support/error.hpp"

namespace chemin {
namespace {

static_assert(std::endian::native == std::endian::little, "sections are mapped, not parsed");

constexpr std::array<char, 8> kMagic{'C', 'H', 'E', 'M', 'I', 'N', '\r', '\n'};
constexpr std::size_t kAlignment = 64;
constexpr std::int64_t kChanged = std::numeric_limits<std::int64_t>::min();

struct Header {
    std::array<char, 8> magic = kMagic;
    std::uint32_t version = SectionFile::kFormatVersion;
    std::uint32_t section_count = 0;
    std::uint64_t file_size = 0;
    std::uint64_t table_checksum = 0;
};

struct TableEntry {
    std::array<char, 104> name{};
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
};

std::uint64_t checksum_of(std::span<const std::byte> bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace

SectionWriter::SectionWriter(const std::filesystem::path& path) : file_{path}, size_{sizeof(Header)} {}

SectionWriter::SectionWriter(const AtomicFile::Unnamed& unnamed) : file_{unnamed}, size_{sizeof(Header)} {}

SectionWriter::Extent SectionWriter::append(std::span<const std::byte> bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    const auto [known, is_new] = written_.try_emplace({hash.low64, hash.high64});
    if (is_new) known->second = write(bytes);
    return known->second;
}

SectionWriter::Extent SectionWriter::write(std::span<const std::byte> bytes) {
    const std::uint64_t offset = (size_ + kAlignment - 1) / kAlignment * kAlignment;
    file_.write(bytes, offset);
    size_ = offset + bytes.size();
    return {offset, bytes.size(), checksum_of(bytes)};
}

void SectionWriter::commit(std::span<const std::pair<std::string, Extent>> sections) {
    std::vector<TableEntry> table;
    for (const auto& [name, extent] : sections) {
        TableEntry& entry = table.emplace_back(TableEntry{{}, extent.offset, extent.size, extent.checksum});
        assert(name.size() < entry.name.size() && extent.offset + extent.size <= size_);
        name.copy(entry.name.data(), entry.name.size() - 1);
    }
    const std::uint64_t table_checksum = write(as_bytes(std::span{table})).checksum;
    const Header header{.section_count = static_cast<std::uint32_t>(table.size()),
                        .file_size = size_,
                        .table_checksum = table_checksum};
    file_.write(as_bytes(std::span{&header, 1}), 0);
    file_.commit();
}

bool SectionFile::recognises(const std::filesystem::path& path) {
    std::array<char, 8> start{};
    std::ifstream{path, std::ios::binary}.read(start.data(), start.size());
    return start == kMagic;
}

SectionFile::SectionFile(const std::filesystem::path& path)
    : path_{path},
      file_{std::make_shared<const MappedFile>(path)},
      known_write_{std::make_shared<std::atomic<std::int64_t>>(file_->first_stamp().nanoseconds)} {
    const std::span<const std::byte> all = file_->bytes();
    if (!recognises(path)) {
        throw Error{fmt::format("{}: this is not a Chemin map file; make one with 'chemin import'", path.string())};
    }
    Header header;
    if (all.size() < sizeof header) refuse("it is cut off in its header");
    std::memcpy(&header, all.data(), sizeof header);
    if (header.version > kFormatVersion) {
        throw Error{fmt::format("{}: the map file has format {}, newer than the {} that this Chemin reads",
                                path.string(), header.version, kFormatVersion)};
    }
    if (all.size() < header.file_size)
        refuse(fmt::format("it is cut off at {} of {} bytes", all.size(), header.file_size));

    format_ = header.version;
    const std::size_t table_size = header.section_count * sizeof(TableEntry);
    if (header.version == 0 || all.size() != header.file_size || table_size > all.size() - sizeof header ||
        checksum_of(all.last(table_size)) != header.table_checksum) {
        refuse("its header or table of sections is wrong");
    }
    for (std::size_t at = all.size() - table_size; at < all.size(); at += sizeof(TableEntry)) {
        TableEntry entry;
        std::memcpy(&entry, &all[at], sizeof entry);
        if (entry.offset % kAlignment != 0 || entry.offset > all.size() || entry.size > all.size() - entry.offset) {
            refuse("a section lies outside it");
        }
        entry.name.back() = '\0';
        sections_.push_back({entry.name.data(), all.subspan(entry.offset, entry.size), entry.checksum});
    }
}

void SectionFile::verify() const {
    std::set<std::tuple<const std::byte*, std::size_t, std::uint64_t>> verified;
    for (const Section& section : sections_) {
        if (verified.emplace(section.bytes.data(), section.bytes.size(), section.checksum).second) verify(section);
    }
}

void SectionFile::verify(const Section& section) const {
    if (checksum_of(section.bytes) != section.checksum)
        refuse(fmt::format("the checksum of section {} differs", section.name));
}

void SectionFile::expect_unchanged() const {
    const MappedFile::Stamp now = file_->stamp();
    const bool has_its_size = now.size == file_->first_stamp().size;
    if (has_its_size && now.nanoseconds == *known_write_) return;
    const auto is_whole = [](const Section& section) { return checksum_of(section.bytes) == section.checksum; };
    const bool is_same = has_its_size && *known_write_ != kChanged && std::ranges::all_of(sections_, is_whole);
    *known_write_ = is_same ? now.nanoseconds : kChanged;
    if (!is_same) throw ChangedFile{file_->complaint_of_change()};
}

std::optional<std::string> SectionFile::upgrade_advice() const {
    if (format_ == kFormatVersion) return std::nullopt;
    return fmt::format("{0}: this map has format {1}; 'chemin upgrade {0}' rewrites it in format {2}, which is smaller",
                       path_.string(), format_, kFormatVersion);
}

bool SectionFile::has(std::string_view name) const {
    return std::ranges::find(sections_, name, &Section::name) != sections_.end();
}

bool SectionFile::has_prefix(std::string_view prefix) const {
    return std::ranges::any_of(sections_, [&](const Section& section) { return section.name.starts_with(prefix); });
}

std::span<const std::byte> SectionFile::bytes(std::string_view name, std::size_t item_size) const {
    assert(item_size > 0);
    const auto section = std::ranges::find(sections_, name, &Section::name);
    if (section == sections_.end()) refuse(fmt::format("section {} is missing", name));
    if (section->bytes.size() % item_size != 0) refuse(fmt::format("section {} has the wrong size", name));
    // The loader copies a single value and uses it at once, so its checksum cannot wait for `verify()`.
    if (section->bytes.size() == item_size) verify(*section);
    return section->bytes;
}

void SectionFile::refuse(std::string_view damage) const {
    throw Error{fmt::format("{}: the map file is damaged: {}", path_.string(), damage)};
}

}  // namespace chemin
