#pragma once

#include "engine/transit/streets.hpp"
#include "routing/transit/changes.hpp"

namespace chemin {

/// The streets of walks with weights that do not vary and are their durations, and the changes along them. All of it
/// is kept for later requests. Threads may share it.
class LinkedStreets {
public:
    /// `timed` has a clock and no factors. With a `time`, what is closed then is closed. Without, all is open that ever
    /// is, so no walk is quicker at any time. Throws `Refusal`.
    LinkedStreets(const Transaction& transaction, const Streets& walking, const Costing& timed,
                  std::optional<transit::Time> time, transit::ChangeOptions options);
    LinkedStreets(const LinkedStreets&) = delete;
    LinkedStreets& operator=(const LinkedStreets&) = delete;

    const Method& method() const { return method_; }
    const transit::Changes& changes() const { return *changes_; }
    /// Whether their walks are those of `streets`, but for what the time changes.
    bool stand_for(const Streets& streets) const;

private:
    Costing costing_;
    Method method_;
    std::shared_ptr<const transit::Changes> changes_;
};

}  // namespace chemin
