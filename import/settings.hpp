#pragma once

#include <toml++/toml.h>

#include <set>
#include <span>
#include <string>
#include <vector>

namespace chemin {

/// Reads one TOML table strictly. A missing, unknown or wrong setting throws `Error` with its file and line.
class Settings {
public:
    /// `table` must outlive this object. In errors, `source` names the file and `prefix` goes before each key.
    Settings(const toml::table& table, std::string source, std::string prefix = {})
        : table_{&table}, source_{std::move(source)}, prefix_{std::move(prefix)} {}

    bool has(std::string_view key) const { return table_->contains(key); }
    std::vector<std::string> keys() const;

    double number(std::string_view key, double least, double most);
    std::vector<double> numbers(std::string_view key, std::size_t count, double least, double most);
    bool flag(std::string_view key);
    std::string text(std::string_view key);
    std::vector<std::string> texts(std::string_view key);

    /// The index of the value in `words`, whatever its letter case.
    std::size_t choice(std::string_view key, std::span<const std::string_view> words);

    /// Calls `read(inner)` for the table under `key`, and then refuses any of its keys that were not read.
    void read_table(std::string_view key, auto read) {
        Settings inner = table(key);
        read(inner);
        inner.refuse_unread();
    }

    /// Throws `Error` if the table has a key that nothing has read. Call it after reading all settings.
    void refuse_unread() const;
    [[noreturn]] void refuse(std::string_view key, std::string_view complaint) const;
    /// The file and the line that a setting comes from, or `--set`.
    std::string place_of(std::string_view key) const;

private:
    const toml::node& take(std::string_view key);
    Settings table(std::string_view key);

    const toml::table* table_;
    std::string source_;
    std::string prefix_;
    std::set<std::string, std::less<>> read_;
};

/// Throws `Error` with the line of a syntax error.
toml::table parse_settings(std::string_view text, const std::string& source);

/// Moves all of `changes` into `into`. Tables are merged, and any other value is replaced.
void merge_settings(toml::table& into, toml::table& changes);

/// Applies `KEY=VALUE`, where the key may be dotted and a text needs no quotes.
void override_setting(toml::table& table, const std::string& assignment);

}  // namespace chemin
