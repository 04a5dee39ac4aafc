#pragma once

#include <filesystem>
#include <functional>
#include <list>
#include <memory>
#include <span>

#include "cli/program.hpp"
#include "formats/input/option_reader.hpp"
#include "store/destinations.hpp"
#include "support/refusal.hpp"

// How a subcommand declares its arguments. CLI11 does the work, and only command.cpp includes it, since it is slow to
// compile.
namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace chemin {

/// Arguments that make no sense.
class UsageError : public Error {
public:
    using Error::Error;
};

/// A flag or a positional argument that has been declared.
class Flag {
public:
    explicit Flag(CLI::Option* option) : option_{option} {}

    Flag required(bool is_required = true) const;
    Flag needs(Flag other) const;
    Flag excludes(Flag other) const;
    Flag within(std::size_t least, std::size_t most) const;
    /// In any letter case.
    Flag one_of(std::span<const std::string_view> words) const;
    /// Of a list: how many values it takes, where -1 is any number.
    Flag takes(int least, int most) const;
    /// Of a list: each time that it is given, it takes one word, whose items are parted by commas.
    Flag with_commas() const;
    Flag shows_default() const;
    Flag in_group(const std::string& heading) const;
    Flag described_as(const std::string& help) const;
    Flag on_each(std::function<void(const std::string&)> take) const;

private:
    CLI::Option* option_;
};

/// One subcommand. What it runs throws `Error` when it fails, and `UsageError` when its arguments make no sense.
class Command {
public:
    struct Definition {
        const char* name;
        const char* help;
        void (*define)(Command& command);
    };

    /// Declares the commands, and runs the one that `words` name. Returns the exit status.
    static int run(std::span<const Definition> commands, std::vector<std::string> words, Console console);

    Command(CLI::App& app, Console console) : app_{app}, console_{console} {}

    /// Returns the arguments that `action` will get, for flags to fill in.
    template <class Arguments>
    Arguments& runs(void (*action)(Arguments&, Console)) {
        const auto arguments = std::make_shared<Arguments>();
        action_ = [this, action, arguments] { action(*arguments, console_); };
        return *arguments;
    }

    /// `T` is one of the types at the end of command.cpp.
    template <class T>
    Flag option(const std::string& name, T& value, const std::string& help);
    Flag flag(const std::string& name, bool& value, const std::string& help);
    Flag flag(const std::string& name, std::function<void()> set, const std::string& help);
    void add_threads();

    // Arguments that name files are declared by these two, so that no result overwrites what the command reads. An
    // import checks its own, as it does in the library.
    template <class Paths>
    Flag input(const std::string& name, Paths& paths, const std::string& help) {
        return as_input(option(name, paths, help));
    }
    Flag destination(const std::string& name, std::filesystem::path& path, EnumSet<FileFormat> formats,
                     const std::string& help);
    /// The first destination may now have only this format.
    void narrow_destination(FileFormat format) { only_format_ = format; }

    /// Adds a flag for each option of the target, unless one has that name already. Their values are checked before
    /// the command runs. The result tells which were given.
    const OptionReader& options(option::Target target, std::initializer_list<std::string_view> except = {});

    Console console() const { return console_; }

private:
    Flag as_input(Flag flag);
    void add_flag_for(const option::Description& known, OptionReader& reader);
    void execute();

    CLI::App& app_;
    Console console_;
    std::function<void()> action_;
    std::size_t threads_ = 0;
    std::list<OptionReader> readers_;
    std::vector<std::filesystem::path> inputs_;
    std::vector<Destination> destinations_;
    std::optional<FileFormat> only_format_;
};

/// Calls `check()`, and reports a `Refusal` as wrong usage.
void as_usage(auto check) try { check(); } catch (const Refusal& refusal) {
    throw UsageError{refusal.what()};
}

}  // namespace chemin
