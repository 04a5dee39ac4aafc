#include "support/parallel.hpp"

#include <sched.h>

#include <fstream>

#include "support/text.hpp"

namespace chemin {
namespace {

/// Version 2 of control groups has the quota and its period in one file, and version 1 in two. `max` and -1 mean none.
std::optional<std::size_t> quota_of_group(const std::filesystem::path& group) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream{group / "cpu.max"} >> quota >> period)) {
        std::ifstream{group / "cpu.cfs_quota_us"} >> quota;
        std::ifstream{group / "cpu.cfs_period_us"} >> period;
    }
    if (quota <= 0 || period <= 0) return std::nullopt;
    return static_cast<std::size_t>(std::ceil(quota / period));
}

}  // namespace

std::optional<std::size_t> core_quota(const std::filesystem::path& root, std::string_view membership) {
    std::optional<std::size_t> least;
    for (const std::string_view line : split(trim(membership), '\n')) {
        const auto [controllers, path] = cut(cut(line, ':').second, ':');
        if (!controllers.empty() && std::ranges::count(split(controllers, ','), "cpu") == 0) continue;
        // Each ancestor's quota holds too. In a container, the root is the container's own group.
        std::filesystem::path group = root / controllers;
        for (const std::string_view name : split(path, '/')) {
            group /= name;
            if (const auto quota = quota_of_group(group)) least = std::min(*quota, least.value_or(*quota));
        }
    }
    return least;
}

std::size_t core_count() {
    static const std::size_t count = [] {
        cpu_set_t allowed;
        const std::size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                                      ? static_cast<std::size_t>(CPU_COUNT(&allowed))
                                      : std::max(std::thread::hardware_concurrency(), 1U);
        std::string membership;
        std::getline(std::ifstream{"/proc/self/cgroup"}, membership, '\0');
        return std::min(cores, core_quota("/sys/fs/cgroup", membership).value_or(cores));
    }();
    return count;
}

}  // namespace chemin
