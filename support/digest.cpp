#include "support/digest.hpp"

#include <xxhash.h>

namespace chemin {

std::uint64_t digest_of_bytes(std::span<const std::byte> bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace chemin
