#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const target = std::getenv("CHEMIN_FUZZ_TARGET");
    chemin::test::feed(target != nullptr ? target : "url", {reinterpret_cast<const char*>(data), size});
    return 0;
}
