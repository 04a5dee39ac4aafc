#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <thread>

#include "http/updates.hpp"

namespace chemin {

/// Keeps a server's updates on disk, and shares them with the replicas that have the same folder.
///
/// Each update is a file, whose name starts with a number that rises. A replica applies the files above the last number
/// that it has seen. A writer locks the folder and first catches up, so all replicas apply the same updates in the same
/// order. Any thread may call any member.
class StateFolder {
public:
    /// Catches up, and then goes on doing so in the background. The engine must outlive it. The folder is made by the
    /// first update. Throws `Error` if it cannot be read.
    StateFolder(Engine& engine, std::filesystem::path folder, std::size_t json_depth);

    /// Has the update on disk before it goes live. Throws as `apply` does, or `Error` if it cannot be written.
    UpdateCounts commit(const Update& update);

    /// False while the folder cannot be read, so that updates may be missing.
    bool is_caught_up() const { return is_caught_up_; }

private:
    struct Entry {
        std::uint64_t number;
        std::string subject;  ///< Equal for the updates of one service and profile.
        std::filesystem::path path;

        auto operator<=>(const Entry&) const = default;
    };

    std::vector<Entry> entries() const;
    void catch_up(bool has_lock);
    void follow(const std::stop_token& stop);
    void write(std::uint64_t number, std::string_view subject, const Update& update) const;
    /// Puts a few updates that set everything in the place of many.
    void compact();

    Engine& engine_;
    std::filesystem::path folder_;
    std::size_t json_depth_;
    std::mutex mutex_;  ///< Guards the next.
    std::uint64_t last_number_ = 0;
    std::atomic<bool> is_caught_up_ = true;
    std::jthread follower_;  ///< Last, since it uses the rest.
};

}  // namespace chemin
