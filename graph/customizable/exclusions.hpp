#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "graph/components.hpp"
#include "graph/hierarchy.hpp"
#include "graph/roads.hpp"

namespace chemin {

/// Hierarchies for one metric without some kinds of road. Only the first few combinations that are asked for get one,
/// which bounds the memory. Any thread may ask, and copies share them.
class Exclusions {
public:
    struct Variant {
        Traits excluded;
        Lazy<Hierarchy> hierarchy{};
        Lazy<Components> components{};
    };

    /// Null if there is no room for another.
    const Variant* claim(Traits excluded) const {
        constexpr std::size_t kMostVariants = 3;
        const std::scoped_lock lock{shared_->mutex};
        std::deque<Variant>& variants = shared_->variants;
        if (const auto found = std::ranges::find(variants, excluded, &Variant::excluded); found != variants.end())
            return &*found;
        return variants.size() < kMostVariants ? &variants.emplace_back(Variant{excluded}) : nullptr;
    }

private:
    struct Shared {
        std::mutex mutex;
        std::deque<Variant> variants;
    };

    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

}  // namespace chemin
