#include "http/worker_pool.hpp"

#include <future>
#include <semaphore>

#include "tests/helpers/check.hpp"

namespace chemin::test {

TEST_CASE("a client that fills the queue neither keeps others out nor makes them wait") {
    std::atomic<std::size_t> gauge = 0;
    std::promise<void> release;
    const std::shared_future<void> released = release.get_future();
    std::counting_semaphore<> begun{0};
    std::atomic<int> finished = 0;
    std::vector<std::size_t> refused;
    const std::array<char, 6> owners{};
    {
        WorkerPool pool{1, 4, gauge};
        const auto submit = [&](const std::string& client, std::size_t number) {
            pool.submit({client, &owners[number],
                         [&] {
                             begun.release();
                             released.wait();
                             ++finished;
                         },
                         [&refused, number] { refused.push_back(number); }});
        };
        submit("greedy", 0);
        begun.acquire();
        for (const std::size_t number : {1, 2, 3, 4}) submit("greedy", number);
        submit("other", 5);
        CHECK(begun.try_acquire_for(std::chrono::minutes{1}));
        pool.withdraw(&owners[0]);
        pool.withdraw(&owners[1]);
        CHECK(refused == std::vector<std::size_t>{4, 3, 1});
        CHECK(gauge == 3);
        release.set_value();
    }
    CHECK(finished == 3);
    CHECK(gauge == 0);
}

}  // namespace chemin::test
