#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <optional>
#include <vector>

#include "graph/array.hpp"
#include "support/error.hpp"

namespace chemin {

/// The fields of an item, as packing sees them.
template <class T>
using Words = std::array<std::uint32_t, (sizeof(T) + 3) / 4>;

/// Turns an item into words and back. A specialization may use the item's index to make the words smaller.
template <class T>
struct WordCodec {
    static_assert(std::has_unique_object_representations_v<T>);

    static Words<T> encode(const T& item, std::size_t /*index*/) {
        Words<T> words{};
        std::memcpy(words.data(), &item, sizeof item);
        return words;
    }
    static T decode(const Words<T>& words, std::size_t /*index*/) {
        T item{};
        std::memcpy(static_cast<void*>(&item), words.data(), sizeof item);
        return item;
    }
};

/// The 64 bits that start at a byte, which need not be aligned.
inline std::uint64_t load_bits(const std::byte* at) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, at, sizeof bits);
    return bits;
}

/// An immutable array that is either plain or packed, and reads any item in constant time. Copies share the items.
///
/// Packing is by frame of reference (Goldstein, Ramakrishnan and Shaft, 1998). For each block of items and each of
/// their words, a frame holds the least value. An item holds only its distance from that, in as few bits as the block
/// needs. Neighbours in an array are mostly neighbours on the map, so those bits are few on a map of any size.
template <class T, class I = std::size_t>
class PackedArray {
public:
    using Item = T;
    class Builder;
    class Slice;

    PackedArray() = default;
    PackedArray(Array<T, I> plain) : size_{plain.size()}, plain_{std::move(plain)} {}
    PackedArray(std::vector<T>&& items) : PackedArray{Array<T, I>{std::move(items)}} {}
    PackedArray(const AlignedBuffer<T>& buffer) : PackedArray{Array<T, I>{buffer}} {}

    /// Takes what `encoding` gave, at an address that is a multiple of 4. Reads only its end, and returns nothing if
    /// that does not fit its size.
    static std::optional<PackedArray> from_encoding(const Array<std::byte>& bytes) {
        if (bytes.size() < kTrailer || bytes.size() % kUnit != 0) return std::nullopt;
        const std::uint64_t size = load_bits(bytes.end() - kTrailer);
        if (size == 0 || (size - 1) / kBlock >= (bytes.size() - kTrailer) / sizeof(Frame)) return std::nullopt;
        PackedArray array;
        array.size_ = size;
        array.frames_ = reinterpret_cast<const Frame*>(bytes.end() - kTrailer) - array.block_count();
        array.encoding_ = bytes;
        return array.ends_at_frames(array.frames_[array.block_count() - 1]) ? std::optional{array} : std::nullopt;
    }

    /// Reads all frames. If this is true, no item can be read from outside the encoding.
    bool is_sound() const {
        std::size_t start = 0;
        for (const Frame& frame : std::span{frames_, is_packed() ? block_count() : 0}) {
            if (frame.start != start || std::ranges::max(frame.widths) > 32 ||
                frame.stride != std::accumulate(frame.widths.begin(), frame.widths.end(), 0))
                return false;
            start += frame.stride;
        }
        return true;
    }

    [[gnu::always_inline]] T operator[](I id) const {
        assert(index_of(id) < size());
        return is_packed() ? unpack(index_of(id)) : plain_[id];
    }

    /// From `first` up to, but not including, `last`. The array must outlive the slice.
    Slice slice(std::size_t first, std::size_t last) const { return {this, first, last}; }
    auto begin() const { return slice(0, size_).begin(); }
    auto end() const { return slice(0, size_).end(); }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    IdRange<I> ids() const { return IdRange<I>{size_}; }

    /// Reading a packed item waits for its frame, and then for its bits. A loop over scattered items is quicker if one
    /// pass before it asks for all the frames, and another for all the items.
    [[gnu::always_inline]] void prefetch_frame(I id) const {
        __builtin_prefetch(is_packed() ? static_cast<const void*>(frames_ + index_of(id) / kBlock)
                                       : plain_.begin() + index_of(id));
    }
    [[gnu::always_inline]] void prefetch(I id) const {
        if (!is_packed() || index_of(id) == size_) return prefetch_frame(id);
        const Frame& frame = frames_[index_of(id) / kBlock];
        __builtin_prefetch(encoding_.begin() + frame.start * kUnit + index_of(id) % kBlock * frame.stride / 8);
    }

    bool is_packed() const { return frames_ != nullptr; }
    /// Empty unless it is packed.
    const Array<std::byte>& encoding() const { return encoding_; }

    /// The same items in either form. If they have it already, they are shared. An empty array is always plain.
    PackedArray packed() const {
        if (is_packed()) return *this;
        Builder builder;
        for (const T& item : plain_) builder.push_back(item);
        return std::move(builder).finish();
    }
    Array<T, I> plain() const { return is_packed() ? Array<T, I>{std::vector<T>(begin(), end())} : plain_; }

private:
    static constexpr std::size_t kBlock = 32;
    /// The bytes that a block takes for each bit of an item.
    static constexpr std::size_t kUnit = kBlock / 8;
    /// An encoding is the blocks, their frames, and the number of items in these last bytes. So a load of 64 bits near
    /// the end of the blocks stays inside it.
    static constexpr std::size_t kTrailer = sizeof(std::uint64_t);
    static constexpr std::size_t kWords = std::tuple_size_v<Words<T>>;
    static_assert(kWords < 8, "a frame's stride has 8 bits");

    struct Frame {
        Words<T> least{};
        std::uint32_t start = 0;  ///< Of the block, in `kUnit`s.
        std::uint8_t stride = 0;  ///< The bits of an item.
        /// The bits of each word. Any that are left over keep the frame free of padding.
        std::array<std::uint8_t, kWords / 4 * 4 + 3> widths{};
    };

    std::size_t block_count() const { return (size_ + kBlock - 1) / kBlock; }

    bool ends_at_frames(const Frame& last) const {
        const auto blocks = static_cast<std::size_t>(reinterpret_cast<const std::byte*>(frames_) - encoding_.begin());
        return (std::size_t{last.start} + last.stride) * kUnit == blocks;
    }

    [[gnu::always_inline]] T unpack(std::size_t index) const {
        // A table is quicker than a shift by a variable.
        static constexpr auto kMasks = [] {
            std::array<std::uint32_t, 256> masks{};
            for (std::size_t width = 0; width <= 32; ++width)
                masks[width] = static_cast<std::uint32_t>((std::uint64_t{1} << width) - 1);
            return masks;
        }();
        const Frame& frame = frames_[index / kBlock];
        const std::byte* block = encoding_.begin() + std::size_t{frame.start} * kUnit;
        std::size_t bit = index % kBlock * frame.stride;
        Words<T> words;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < kWords; ++i) {
            const auto bits = static_cast<std::uint32_t>(load_bits(block + bit / 8) >> bit % 8);
            words[i] = frame.least[i] + (bits & kMasks[frame.widths[i]]);
            bit += frame.widths[i];
        }
        return WordCodec<T>::decode(words, index);
    }

    const Frame* frames_ = nullptr;
    std::size_t size_ = 0;
    Array<std::byte> encoding_;
    Array<T, I> plain_;
};

/// Consecutive items, which are read by value.
template <class T, class I>
class PackedArray<T, I>::Slice {
public:
    struct Iterator {
        using iterator_category = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = T;

        const PackedArray* array = nullptr;
        std::size_t index = 0;

        T operator*() const { return (*array)[I{index}]; }
        Iterator& operator++() {
            ++index;
            return *this;
        }
        Iterator operator++(int) { return {array, index++}; }
        bool operator==(const Iterator& other) const { return index == other.index; }
    };

    Slice(const PackedArray* array, std::size_t first, std::size_t last) : array_{array}, first_{first}, last_{last} {
        assert(first <= last && last <= array->size());
    }

    Iterator begin() const { return {array_, first_}; }
    Iterator end() const { return {array_, last_}; }
    std::size_t size() const { return last_ - first_; }
    [[gnu::always_inline]] T operator[](std::size_t i) const {
        assert(i < size());
        return (*array_)[I{first_ + i}];
    }

private:
    const PackedArray* array_;
    std::size_t first_;
    std::size_t last_;
};

/// Packs items as they come, so that they need never all be held plain.
template <class T, class I>
class PackedArray<T, I>::Builder {
public:
    std::size_t size() const { return size_; }

    /// Spares a large array its copies. What is not used takes no memory.
    void reserve(std::size_t count) {
        frames_.reserve(count / kBlock + 1);
        bytes_.reserve(frames_.capacity() * (sizeof block_ + sizeof(Frame)) + kTrailer);
    }

    void push_back(const T& item) {
        block_[size_ % kBlock] = WordCodec<T>::encode(item, size_);
        if (++size_ % kBlock == 0) write_block();
    }

    PackedArray finish() && {
        if (size_ == 0) return {};
        if (const std::size_t count = size_ % kBlock; count != 0) {
            std::fill(block_.begin() + count, block_.end(), block_.front());
            write_block();
        }
        const std::uint64_t size = size_;
        bytes_.reserve(bytes_.size() + std::span{frames_}.size_bytes() + kTrailer);
        append(std::span<const Frame>{frames_});
        append(std::span{&size, 1});
        frames_ = std::vector<Frame>{};
        return *from_encoding(Array<std::byte>{std::move(bytes_)});
    }

private:
    void append(auto items) { bytes_.insert(bytes_.end(), as_bytes(items).begin(), as_bytes(items).end()); }

    // Words are compared as signed, so that an invalid id, with all its bits set, lies next to 0.
    Frame frame_of_block() const {
        if (bytes_.size() / kUnit > std::numeric_limits<std::uint32_t>::max())
            throw Error{"the map is too large: one of its arrays takes more than 16 GB"};
        Frame frame{.start = static_cast<std::uint32_t>(bytes_.size() / kUnit)};
        for (std::size_t i = 0; i < kWords; ++i) {
            const auto [least, most] = std::ranges::minmax(
                block_, {}, [&](const Words<T>& words) { return static_cast<std::int32_t>(words[i]); });
            frame.least[i] = least[i];
            frame.widths[i] = static_cast<std::uint8_t>(std::bit_width(most[i] - least[i]));
            frame.stride += frame.widths[i];
        }
        return frame;
    }

    void write_block() {
        const Frame& frame = frames_.emplace_back(frame_of_block());
        std::array<std::uint32_t, kBlock * kWords + 1> units{};
        std::size_t bit = 0;
        for (const Words<T>& words : block_) {
            for (std::size_t i = 0; i < kWords && bit < kBlock * frame.stride; bit += frame.widths[i++]) {
                const std::uint64_t bits = std::uint64_t{words[i] - frame.least[i]} << bit % 32;
                units[bit / 32] |= static_cast<std::uint32_t>(bits);
                units[bit / 32 + 1] |= static_cast<std::uint32_t>(bits >> 32);
            }
        }
        append(std::span<const std::uint32_t>{units.data(), frame.stride});
    }

    std::array<Words<T>, kBlock> block_{};
    std::size_t size_ = 0;
    std::vector<Frame> frames_;
    std::vector<std::byte> bytes_;
};

/// One list per id, back to back in `Items`: a `PackedArray` or a `PairArray`.
template <class Items, class I, class Starts = PackedArray<std::uint32_t>>
struct PackedLists {
    Starts first;  ///< Where each list starts in `items`, and where the last one ends.
    Items items;

    [[gnu::always_inline]] auto operator[](I id) const {
        assert(index_of(id) < size());
        return items.slice(first[index_of(id)], first[index_of(id) + 1]);
    }

    /// Asks for the start of a list.
    [[gnu::always_inline]] void prefetch(I id) const { items.prefetch(first[index_of(id)]); }

    std::size_t size() const { return first.empty() ? 0 : first.size() - 1; }
    IdRange<I> ids() const { return IdRange<I>{size()}; }

    static void fields(auto& self, auto visit) {
        visit("first", self.first);
        visit("items", self.items);
    }
};

}  // namespace chemin
