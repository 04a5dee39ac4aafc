#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

namespace {

void feed_chosen_target(std::string_view input) {
    static const char* const target = std::getenv("CHEMIN_FUZZ_TARGET");
    chemin::test::feed(target != nullptr ? target : "url", input);
}

}  // namespace

/// A target builds its map on first use, which must not count against the time limit of an input.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    feed_chosen_target("");
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    feed_chosen_target({reinterpret_cast<const char*>(data), size});
    return 0;
}
