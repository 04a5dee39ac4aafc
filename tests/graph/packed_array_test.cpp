#include "graph/packed_array.hpp"

#include "graph/hierarchy.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"

namespace chemin::test {
namespace {

using Triple = std::array<std::uint32_t, 3>;

std::uint32_t random_word(Dice& dice, std::size_t bits) {
    return static_cast<std::uint32_t>(dice.below(std::size_t{1} << bits));
}

template <class Packed>
std::vector<std::byte> encoding_of(const Packed& array) {
    return {array.encoding().begin(), array.encoding().end()};
}

/// Packs the items, and reads them back from a copy of the encoding alone.
template <class Packed, class T>
void check_round_trip(const std::vector<T>& items) {
    const std::optional<Packed> read =
        Packed::from_encoding(encoding_of(Packed{Array<T>{std::vector{items}}}.packed()));
    REQUIRE((read && read->is_packed()));
    REQUIRE(std::ranges::equal(as_bytes(read->plain().span()), as_bytes(std::span{items})));
}

PackedArray<std::uint32_t> counting_from(std::uint32_t first, std::size_t count) {
    std::vector<std::uint32_t> items(count);
    std::iota(items.begin(), items.end(), first);
    return PackedArray<std::uint32_t>{std::move(items)}.packed();
}

}  // namespace

TEST_CASE("packed arrays give back their items, at every width and at the ends of blocks") {
    const std::size_t bits = GENERATE(range(0U, 33U));
    Dice dice{bits};
    for (const std::size_t size : {1, 31, 32, 33, 200}) {
        CAPTURE(bits, size);
        const std::uint32_t base = random_word(dice, 32);
        std::vector<Triple> triples(size);
        std::vector<std::uint8_t> bytes(size);
        std::vector<Arc> arcs(size);
        for (std::size_t i = 0; i < size; ++i) {
            triples[i] = {base + random_word(dice, bits), 7, random_word(dice, 32 - bits) - 1};
            bytes[i] = static_cast<std::uint8_t>(random_word(dice, bits));
            arcs[i] = {VertexId{random_word(dice, bits)}, random_word(dice, size % 2 == 0 ? bits : 32 - bits)};
        }
        check_round_trip<PackedArray<Triple>>(triples);
        check_round_trip<PackedArray<std::uint8_t>>(bytes);
        check_round_trip<PairArray<Arc>>(arcs);
    }
}

TEST_CASE("the halves of shortcuts and of arcs survive packing") {
    Dice dice{1};
    std::vector<Halves> halves{{ShortcutId{}, 0}, {ShortcutId{}, VertexId::kNone - 1}};
    while (halves.size() < 500) {
        const auto earlier = [&] { return static_cast<std::uint32_t>(dice.below(halves.size())); };
        halves.push_back(dice.chance(0.3) ? Halves{ShortcutId{}, random_word(dice, 31)}
                                          : Halves{ShortcutId{earlier()}, earlier()});
    }
    check_round_trip<PackedArray<Halves>>(halves);
}

TEST_CASE("items that lie near each other take few bits, however large they are") {
    // Five bits an item, and a frame of twelve bytes for each block.
    CHECK(counting_from(4'000'000'000, 3200).encoding().size() == 3200 * 5 / 8 + 100 * 12 + 8);
}

TEST_CASE("an encoding that is cut, or whose frames are wrong, is not taken for sound") {
    using Numbers = PackedArray<std::uint32_t>;
    const std::vector<std::byte> whole = encoding_of(counting_from(1000, 96));
    const auto is_sound = [](std::vector<std::byte> bytes) {
        const std::optional<Numbers> array = Numbers::from_encoding(std::move(bytes));
        return array && array->is_sound();
    };
    CHECK(is_sound(whole));
    for (std::size_t size = 0; size < whole.size(); ++size) {
        CAPTURE(size);
        REQUIRE(!is_sound({whole.begin(), whole.begin() + size}));
        REQUIRE(!is_sound({whole.end() - size, whole.end()}));
    }
    // Three blocks of 20 bytes come first. A frame's first four bytes are its least value, which may be anything.
    for (std::size_t at = 60; at < whole.size(); ++at) {
        if (at < 96 && at % 12 < 4) continue;
        CAPTURE(at);
        std::vector<std::byte> damaged = whole;
        damaged[at] ^= std::byte{0x40};
        REQUIRE(!is_sound(damaged));
    }
}

}  // namespace chemin::test
