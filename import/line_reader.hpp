#pragma once

#include <fmt/core.h>

#include "support/error.hpp"
#include "support/file.hpp"
#include "support/text.hpp"

namespace chemin {

/// Reads a text file by lines and words. Its errors name the file and the line.
class LineReader {
public:
    explicit LineReader(const std::filesystem::path& path) : path_{path}, text_{read_text(path)}, rest_{text_} {
        if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
    }

    LineReader(const LineReader&) = delete;
    LineReader& operator=(const LineReader&) = delete;

    /// Moves to the next line that is not blank. Returns false at the end of the file.
    bool next_line() {
        for (line_ = {}; line_.empty() && !rest_.empty(); ++line_number_) {
            std::tie(line_, rest_) = cut(rest_, '\n');
            line_ = trim(line_);
        }
        return !line_.empty();
    }

    /// Takes the next word of the current line. Empty at the end of the line.
    std::string_view word() {
        const std::string_view found = line_.substr(0, line_.find_first_of(" \t"));
        line_ = trim(line_.substr(found.size()));
        return found;
    }

    /// What is left of the current line.
    std::string_view rest() const { return line_; }
    std::size_t line_number() const { return line_number_; }

    /// Takes the next word as an integer from `least` to `most`, or throws an `Error` that calls it `meaning`.
    std::int64_t integer(std::string_view meaning, std::int64_t least, std::int64_t most) {
        const std::optional<std::int64_t> value = parse_number<std::int64_t>(word());
        if (!value || *value < least || *value > most) {
            refuse(fmt::format("{} must be a whole number from {} to {}", meaning, least, most));
        }
        return *value;
    }

    [[noreturn]] void refuse(std::string_view complaint) const {
        throw Error{fmt::format("{}, line {}: {}", path_.string(), line_number_, complaint)};
    }

private:
    std::filesystem::path path_;
    std::string text_;
    std::string_view rest_;
    std::string_view line_;
    std::size_t line_number_ = 0;
};

}  // namespace chemin
