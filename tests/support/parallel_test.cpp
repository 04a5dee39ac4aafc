#include "support/parallel.hpp"

#include <mutex>
#include <set>

#include "tests/helpers/check.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {

TEST_CASE("the least quota of a control group and its ancestors counts, in both versions") {
    const Scratch root;
    std::filesystem::create_directories(root.path("pod/box"));
    std::filesystem::create_directories(root.path("cpu,cpuacct"));
    root.write("pod/box/cpu.max", "max 100000\n");
    CHECK(core_quota(root.path(""), "0::/pod/box\n") == std::nullopt);
    root.write("pod/cpu.max", "250000 100000\n");
    CHECK(core_quota(root.path(""), "0::/pod/box\n") == 3);
    root.write("cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    root.write("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    CHECK(core_quota(root.path(""), "5:memory:/pod\n4:cpu,cpuacct:/elsewhere\n") == 1);
}

TEST_CASE("when one thread fails, the others get no more tasks") {
    const std::thread::id caller = std::this_thread::get_id();
    const auto work = [&](auto next) {
        if (std::this_thread::get_id() == caller) throw Error{"failed"};
        while (next() < std::numeric_limits<std::size_t>::max()) std::this_thread::yield();
    };
    CHECK_THROWS_WITH(run_in_parallel(3, work), "failed");
}

TEST_CASE("a limit on threads holds for nested work and for tasks") {
    const std::size_t limit = GENERATE(1, 3);
    std::mutex mutex;
    std::set<std::thread::id> seen;
    std::atomic<std::size_t> calls = 0;
    const auto note = [&](std::size_t /*item*/) {
        ++calls;
        const std::scoped_lock lock{mutex};
        seen.insert(std::this_thread::get_id());
    };
    with_threads(limit, [&] {
        CHECK(thread_count() == limit);
        const BackgroundTask task{[&] { for_each_in_parallel(100, note); }};
        for_each_in_parallel(100, [&](std::size_t /*item*/) { for_each_in_parallel(100, note); });
        task.done().wait();
    });
    CHECK(calls == 10'100);
    CHECK(seen.size() <= limit);
}

}  // namespace chemin::test
