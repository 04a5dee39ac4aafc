#include "cli/command.hpp"

#include <CLI/CLI.hpp>

#include "support/embedded.hpp"
#include "support/file.hpp"
#include "support/parallel.hpp"

namespace chemin {

Flag Flag::required(bool is_required) const { return Flag{option_->required(is_required)}; }
Flag Flag::needs(Flag other) const { return Flag{option_->needs(other.option_)}; }
Flag Flag::excludes(Flag other) const { return Flag{option_->excludes(other.option_)}; }
Flag Flag::takes(int least, int most) const { return Flag{option_->expected(least, most)}; }
Flag Flag::with_commas() const { return Flag{option_->delimiter(',')->allow_extra_args(false)}; }
Flag Flag::shows_default() const { return Flag{option_->capture_default_str()}; }
Flag Flag::in_group(const std::string& heading) const { return Flag{option_->group(heading)}; }
Flag Flag::described_as(const std::string& help) const { return Flag{option_->description(help)}; }
Flag Flag::on_each(std::function<void(const std::string&)> take) const { return Flag{option_->each(std::move(take))}; }

Flag Flag::within(std::size_t least, std::size_t most) const {
    return Flag{option_->check(CLI::Range(static_cast<std::int64_t>(least), static_cast<std::int64_t>(most)))};
}

Flag Flag::one_of(std::span<const std::string_view> words) const {
    return Flag{
        option_->transform(CLI::IsMember(std::vector<std::string>(words.begin(), words.end()), CLI::ignore_case))};
}

template <class T>
Flag Command::option(const std::string& name, T& value, const std::string& help) {
    return Flag{app_.add_option(name, value, help)};
}

Flag Command::flag(const std::string& name, bool& value, const std::string& help) {
    return Flag{app_.add_flag(name, value, help)};
}

Flag Command::flag(const std::string& name, std::function<void()> set, const std::string& help) {
    return Flag{app_.add_flag_callback(name, std::move(set), help)};
}

void Command::add_threads() { option("--threads", threads_, "Default: all cores").within(1, 1024); }

Flag Command::as_input(Flag flag) {
    return flag.on_each([this](const std::string& text) { inputs_.emplace_back(text); });
}

Flag Command::destination(const std::string& name, std::filesystem::path& path, EnumSet<FileFormat> formats,
                          const std::string& help) {
    return option(name, path, help).on_each([this, formats](const std::string& text) {
        destinations_.push_back({text, formats});
    });
}

const OptionReader& Command::options(option::Target target, std::initializer_list<std::string_view> except) {
    OptionReader& reader = readers_.emplace_back(target);
    for (const option::Description& known : describe(target)) {
        if (std::ranges::count(except, known.row.name) == 0) add_flag_for(known, reader);
    }
    return reader;
}

void Command::add_flag_for(const option::Description& known, OptionReader& reader) {
    using Form = option::Description::Form;
    const Form form = known.form;
    std::string word{known.row.name};
    std::ranges::replace(word, '_', '-');
    if (app_.get_option_no_throw("--" + word) != nullptr) return;
    const std::string names = "--" + word;
    const std::string help{known.row.help};
    CLI::Option* added =
        form == Form::flag ? app_.add_flag(names, help) : app_.add_option(names, CLI::callback_t{}, help);
    if (form != Form::flag) added->type_name(form == Form::value || form == Form::list ? "TEXT" : "FILE");
    if (form == Form::list || form == Form::files) added->take_all();
    if (form == Form::files) added->expected(1, -1)->allow_extra_args();
    if (!known.words.empty()) Flag{added}.one_of(known.words);
    if (form == Form::file || form == Form::content_of_file) as_input(Flag{added});
    if (reader.target().service) added->group("Request options");
    if (form == Form::flag && known.is_set) {
        flag(
            "--no-" + word,
            [&reader, name = known.row.name] { as_usage([&] { reader.read(name, std::string_view{"false"}); }); },
            "Turns that off")
            .in_group(added->get_group());
    }
    added->each([&reader, form, name = known.row.name](const std::string& text) {
        as_usage([&] { reader.read(name, std::string_view{form == Form::content_of_file ? read_text(text) : text}); });
    });
}

void Command::execute() {
    for (const OptionReader& reader : readers_) as_usage([&] { option::check(reader.target()); });
    if (only_format_ && !destinations_.empty()) destinations_.front().formats = *only_format_;
    check_destinations(destinations_, inputs_);
    with_threads(threads_ > 0 ? threads_ : thread_count(), action_);
}

int Command::run(std::span<const Definition> commands, std::vector<std::string> words, Console console) {
    CLI::App app{"Chemin: shortest, fastest and cheapest routes on road networks", "chemin"};
    bool wants_notices = false;
    app.set_version_flag("--version", "chemin " CHEMIN_VERSION);
    app.add_flag("--notices", wants_notices, "Print the licences of the code and data that Chemin contains");
    app.require_subcommand(0, 1);
    std::list<Command> defined;
    for (const auto& [name, help, define] : commands)
        define(defined.emplace_back(*app.add_subcommand(name, help), console));
    std::ranges::reverse(words);
    try {
        app.parse(words);
    } catch (const CLI::Success& request) {
        return app.exit(request, console.out, console.err);
    } catch (const CLI::ParseError& error) {
        throw UsageError{error.what()};
    }
    const auto chosen = std::ranges::find_if(defined, [](const Command& command) { return command.app_.parsed(); });
    if (chosen == defined.end() && !wants_notices) throw UsageError{"a subcommand is required"};
    chosen != defined.end() ? chosen->execute() : void(console.out << *embedded_file("NOTICES"));
    if (!console.out.flush()) throw Error{"cannot write to standard output"};
    return 0;
}

template Flag Command::option(const std::string&, std::size_t&, const std::string&);
template Flag Command::option(const std::string&, std::optional<std::size_t>&, const std::string&);
template Flag Command::option(const std::string&, std::optional<double>&, const std::string&);
template Flag Command::option(const std::string&, std::string&, const std::string&);
template Flag Command::option(const std::string&, std::vector<std::string>&, const std::string&);
template Flag Command::option(const std::string&, std::filesystem::path&, const std::string&);
template Flag Command::option(const std::string&, std::vector<std::filesystem::path>&, const std::string&);

}  // namespace chemin
