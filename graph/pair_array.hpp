#pragma once

#include <functional>
#include <utility>

#include "graph/packed_array.hpp"

namespace chemin {

/// An immutable array of items of two words, such as an arc's head and weight. It is for the lists that searches spend
/// their time in, so it packs less tightly than `PackedArray`: all items take the same whole bytes, and one load reads
/// one. A plain array is the case of 32 bits for each word, so a loop needs no branch to serve both forms.
template <class T>
class PairArray {
    static_assert(sizeof(T) == sizeof(std::uint64_t));

    struct Layout {
        std::uint32_t stride = sizeof(T);
        std::uint32_t low_bits = 32;
        std::uint32_t low_mask = ~0U;
        std::uint32_t high_mask = ~0U;

        static Layout of(unsigned low_bits, unsigned high_bits) {
            const auto mask = [](unsigned bits) { return static_cast<std::uint32_t>((std::uint64_t{1} << bits) - 1); };
            return {std::max((low_bits + high_bits + 7) / 8, 1U), low_bits, mask(low_bits), mask(high_bits)};
        }

        T read(const std::byte* at) const {
            const std::uint64_t bits = load_bits(at);
            return WordCodec<T>::decode(
                {static_cast<std::uint32_t>(bits) & low_mask, static_cast<std::uint32_t>(bits >> low_bits) & high_mask},
                0);
        }
    };

public:
    using Item = T;

    /// Has its own copy of the layout, so that a loop keeps that in registers.
    struct Iterator {
        using iterator_category = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = T;

        const std::byte* at = nullptr;
        Layout layout{};

        T operator*() const { return layout.read(at); }
        Iterator& operator++() {
            at += layout.stride;
            return *this;
        }
        Iterator operator++(int) { return {std::exchange(at, at + layout.stride), layout}; }
        bool operator==(const Iterator& other) const { return at == other.at; }
    };

    /// Consecutive items, which are read by value.
    struct Slice {
        Iterator first;
        std::size_t count = 0;

        Iterator begin() const { return first; }
        Iterator end() const { return {address(count), first.layout}; }
        std::size_t size() const { return count; }
        bool empty() const { return count == 0; }
        T operator[](std::size_t i) const {
            assert(i < count);
            return first.layout.read(address(i));
        }
        const std::byte* address(std::size_t i = 0) const { return first.at + i * first.layout.stride; }
    };

    PairArray() = default;
    PairArray(Array<T> plain)
        : start_{reinterpret_cast<const std::byte*>(plain.begin())}, size_{plain.size()}, plain_{std::move(plain)} {}

    /// How many items there are, and which bits they use.
    struct Census {
        std::size_t count = 0;
        Words<T> used{};

        void operator()(const T& item) {
            const Words<T> words = WordCodec<T>::encode(item, count++);
            used = {used[0] | words[0], used[1] | words[1]};
        }
    };

    /// Packs the items that `produce(emit)` emits, which must be those of the census. Memory is taken as they come.
    static PairArray pack(const Census& census, auto produce) {
        const Trailer trailer{static_cast<std::uint32_t>(std::bit_width(census.used[0])),
                              static_cast<std::uint32_t>(std::bit_width(census.used[1]))};
        const Layout layout = Layout::of(trailer[0], trailer[1]);
        const AlignedBuffer<std::byte> bytes{census.count * layout.stride + sizeof trailer, Pages::usual};
        std::byte* at = bytes.items.data();
        produce([&](const T& item) {
            const Words<T> words = WordCodec<T>::encode(item, 0);
            const std::uint64_t bits = words[0] | std::uint64_t{words[1]} << layout.low_bits;
            std::memcpy(std::exchange(at, at + layout.stride), &bits, sizeof bits);
        });
        std::memcpy(at, trailer.data(), sizeof trailer);
        return *from_encoding(bytes);
    }

    /// `produce` runs twice, and must make the same calls both times.
    static PairArray pack(auto produce) {
        Census census;
        produce(std::ref(census));
        return pack(census, produce);
    }

    /// Takes what `encoding` gave. Reads only its end, and returns nothing if that does not fit its size.
    static std::optional<PairArray> from_encoding(const Array<std::byte>& bytes) {
        Trailer trailer{};
        if (bytes.size() < sizeof trailer) return std::nullopt;
        std::memcpy(trailer.data(), bytes.end() - sizeof trailer, sizeof trailer);
        if (std::ranges::max(trailer) > 32) return std::nullopt;
        PairArray array;
        array.layout_ = Layout::of(trailer[0], trailer[1]);
        if ((bytes.size() - sizeof trailer) % array.layout_.stride != 0) return std::nullopt;
        array.start_ = bytes.begin();
        array.size_ = (bytes.size() - sizeof trailer) / array.layout_.stride;
        array.encoding_ = bytes;
        return array;
    }

    T operator[](std::size_t index) const { return slice(0, size_)[index]; }
    /// From `first` up to, but not including, `last`.
    Slice slice(std::size_t first, std::size_t last) const {
        assert(first <= last && last <= size_);
        return {{start_ + first * layout_.stride, layout_}, last - first};
    }
    Iterator begin() const { return slice(0, size_).begin(); }
    Iterator end() const { return slice(0, size_).end(); }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    [[gnu::always_inline]] void prefetch(std::size_t index) const {
        __builtin_prefetch(start_ + index * layout_.stride);
    }

    bool is_packed() const { return !encoding_.empty(); }
    /// Empty unless it is packed.
    const Array<std::byte>& encoding() const { return encoding_; }

    /// The same items in either form. If they have it already, they are shared.
    PairArray packed() const {
        return is_packed() ? *this : pack([&](auto emit) { std::ranges::for_each(plain_, emit); });
    }
    Array<T> plain() const { return is_packed() ? Array<T>{std::vector<T>(begin(), end())} : plain_; }

private:
    /// An encoding ends with the bits of each word. So a load of 64 bits at the last item stays inside it.
    using Trailer = std::array<std::uint32_t, 2>;

    const std::byte* start_ = nullptr;
    Layout layout_;
    std::size_t size_ = 0;
    Array<std::byte> encoding_;
    Array<T> plain_;
};

}  // namespace chemin
