#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace chemin {

/// Blocks of bytes in a temporary file without a name, so that they take no memory. Failures throw `Error`.
class SpoolFile {
public:
    SpoolFile();

    void append(std::span<const std::byte> block);
    /// `room(bytes)` gives the place for the next block, and `visit()` follows once that is filled.
    void read(const std::function<void*(std::size_t)>& room, const std::function<void()>& visit) const;

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// A list that is written once, and then read any number of times.
template <class T>
class Spool {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    /// Items that are added together are read together.
    void add(std::span<const T> items) {
        constexpr std::size_t kBlockBytes = 1 << 18;
        last_.insert(last_.end(), items.begin(), items.end());
        size_ += items.size();
        if (last_.size() * sizeof(T) < kBlockBytes) return;
        file_.append(as_bytes(std::span{last_}));
        last_.clear();
    }

    void for_each_block(auto visit) const {
        std::vector<T> block;
        const auto room = [&](std::size_t bytes) {
            block.resize(bytes / sizeof(T));
            return block.data();
        };
        file_.read(room, [&] { visit(std::span<const T>{block}); });
        if (!last_.empty()) visit(std::span{last_});
    }

    std::size_t size() const { return size_; }

private:
    SpoolFile file_;
    std::vector<T> last_;
    std::size_t size_ = 0;
};

}  // namespace chemin
