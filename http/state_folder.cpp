#include "http/state_folder.hpp"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>
#include <unistd.h>

#include <condition_variable>
#include <cstring>

#include "engine/options/table.hpp"
#include "formats/input/speed_file.hpp"
#include "support/atomic_file.hpp"
#include "support/digest.hpp"
#include "support/file.hpp"
#include "support/numbers.hpp"

namespace chemin {
namespace {

constexpr std::chrono::milliseconds kPollingInterval{100};
/// A replica that starts applies at most about this many.
constexpr std::size_t kMostEntries = 128;

/// The system releases it if the process is killed.
class FolderLock {
public:
    /// `kind` is `LOCK_SH` to read, or `LOCK_EX` to write.
    FolderLock(const std::filesystem::path& folder, int kind)
        : descriptor_{
              open((folder / "lock").c_str(), (kind == LOCK_EX ? O_RDWR | O_CREAT : O_RDONLY) | O_CLOEXEC, 0666)} {
        // Nobody has written to a folder without the file.
        if (descriptor_ < 0 && errno == ENOENT && kind == LOCK_SH) return;
        if (descriptor_ >= 0 && flock(descriptor_, kind) == 0) return;
        const std::string reason = std::strerror(errno);
        close(descriptor_);
        throw Error{
            fmt::format("{}: cannot keep updates here: {}; name another folder with --state", folder.string(), reason)};
    }
    ~FolderLock() { close(descriptor_); }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int descriptor_;
};

/// A line each for the method, the service, the profile and the options, and then the body.
Update parse_update(std::string_view text) {
    const auto take_line = [&] {
        const auto [line, rest] = cut(text, '\n');
        text = rest;
        return std::string{line};
    };
    return {take_line(), take_line(), take_line(), take_line(), text};
}

std::string spell_prices(const api::Prices& prices) {
    std::string options;
    option::for_each(prices, [&](const option::Row& row, const auto& /*type*/, const std::optional<double>& price) {
        if (price) options += fmt::format("{}={}&", row.name, *price);
    });
    return options;
}

}  // namespace

StateFolder::StateFolder(Engine& engine, std::filesystem::path folder, std::size_t json_depth)
    : engine_{engine}, folder_{std::move(folder)}, json_depth_{json_depth} {
    catch_up(false);
    follower_ = std::jthread{std::bind_front(&StateFolder::follow, this)};
}

std::vector<StateFolder::Entry> StateFolder::entries() const {
    std::vector<Entry> found;
    std::error_code error;
    for (const auto& file : std::filesystem::directory_iterator{folder_, error}) {
        const std::string name = file.path().stem();
        const auto [number, subject] = cut(name, '-');
        if (const auto parsed = parse_number<std::uint64_t>(number); parsed && file.path().extension() == ".update")
            found.push_back({*parsed, std::string{subject}, file.path()});
    }
    if (error && error != std::errc::no_such_file_or_directory)
        throw Error{fmt::format("{}: cannot read the updates: {}", folder_.string(), error.message())};
    std::ranges::sort(found);
    return found;
}

void StateFolder::catch_up(bool has_lock) {
    if (const std::vector<Entry> all = entries(); all.empty() || all.back().number <= last_number_) return;
    std::vector<std::pair<Entry, std::string>> missed;
    {
        std::optional<FolderLock> lock;
        if (!has_lock) lock.emplace(folder_, LOCK_SH);
        for (const Entry& entry : entries()) {
            if (entry.number > last_number_) missed.emplace_back(entry, read_text(entry.path));
        }
    }
    for (const auto& [entry, text] : missed) {
        try {
            apply(engine_, parse_update(text), json_depth_);
        } catch (const Refusal& refusal) {
            // It may be for a profile that only other replicas have.
            spdlog::warn("{}: skipped: {}", printable(entry.path.string()), printable(refusal.what()));
        }
        last_number_ = entry.number;
    }
}

void StateFolder::follow(const std::stop_token& stop) {
    std::condition_variable_any never;
    std::unique_lock lock{mutex_};
    while (!never.wait_for(lock, stop, kPollingInterval, [&] { return stop.stop_requested(); })) {
        try {
            catch_up(false);
            is_caught_up_ = true;
        } catch (const std::exception& error) {
            if (is_caught_up_.exchange(false)) spdlog::error("updates may be missing: {}", printable(error.what()));
        }
    }
}

void StateFolder::write(std::uint64_t number, std::string_view subject, const Update& update) const {
    write_text(
        folder_ / fmt::format("{}-{}.update", number, subject),
        fmt::format("{}\n{}\n{}\n{}\n{}", update.method, update.service, update.profile, update.options, update.body));
}

UpdateCounts StateFolder::commit(const Update& update) {
    const std::scoped_lock lock{mutex_};
    std::error_code reported_by_lock;
    std::filesystem::create_directories(folder_, reported_by_lock);
    const FolderLock folder_lock{folder_, LOCK_EX};
    catch_up(true);
    std::vector<Entry> earlier = entries();
    std::string subject;
    const UpdateCounts counts =
        apply(engine_, update, json_depth_, [&](std::string_view profile, std::string_view part) {
            // Numbers are times, so they go on rising even if someone empties the folder.
            const auto now = std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now());
            const std::uint64_t number = std::max<std::uint64_t>(now.time_since_epoch().count(), last_number_ + 1);
            Update named = update;
            named.profile = profile;
            subject = fmt::format("{}-{}{:016x}", update.service, part, digest_of_bytes(as_bytes(std::span{profile})));
            write(number, subject, named);
            last_number_ = number;
        });
    // The update has succeeded, whatever becomes of the tidying.
    try {
        if (update.method != "PATCH")
            std::erase_if(earlier, [&](const Entry& entry) { return entry.subject == subject && remove(entry.path); });
        if (update.method == "PATCH" && earlier.size() >= kMostEntries) compact();
    } catch (const std::exception& error) {
        spdlog::error("old updates stay on disk: {}", printable(error.what()));
    }
    return counts;
}

// The new files take the last number, so only a replica that is behind reads them. Their subjects sort last.
void StateFolder::compact() {
    std::vector<Entry> earlier = entries();
    // Each of those replaces the last of its kind, so they are few.
    std::erase_if(earlier, [](const Entry& entry) { return entry.subject.starts_with("realtime"); });
    const std::shared_ptr<const Snapshot> snapshot = engine_.snapshot();
    TrafficBook for_all;  // Other replicas may have other motor profiles.
    for (const Entry& entry : earlier) {
        const std::string text = read_text(entry.path);
        const Update update = parse_update(text);
        if (update.profile == Engine::kMotorProfiles) {
            if (update.method != "PATCH") for_all = {};
            for_all.add(speeds_of(update));
        } else if (std::ranges::count(snapshot->profiles, update.profile, &LiveProfile::name) == 0) {
            return;  // It is left to a replica that has the profile.
        }
    }
    std::size_t count = 0;
    for (const LiveProfile& profile : snapshot->profiles) {
        const std::string& name = profile.name();
        write(last_number_, fmt::format("whole-{}", ++count),
              {"PUT", "traffic", name, "", spell_speeds(engine_.speeds(name))});
        write(last_number_, fmt::format("whole-{}", ++count),
              {"PUT", "prices", name, spell_prices(engine_.prices(name)), ""});
    }
    // It is read first. But it is written last, or a crash could leave it without those that correct it.
    if (const std::vector<SegmentSpeed> rows = for_all.all(); !rows.empty())
        write(last_number_, "whole-0", {"PUT", "traffic", std::string{Engine::kMotorProfiles}, "", spell_speeds(rows)});
    for (const Entry& entry : earlier) remove(entry.path);
}

}  // namespace chemin
