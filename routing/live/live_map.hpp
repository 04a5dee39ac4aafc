#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "graph/network.hpp"
#include "routing/costing.hpp"
#include "routing/live/traffic.hpp"

namespace chemin {

/// A stored map under traffic and standing prices. Each change is prepared aside and then goes live at one instant, or
/// throws and changes nothing. Any thread may call any member.
class LiveMap {
public:
    using Prices = decltype(Wishes::tariff);

    explicit LiveMap(Map stored) : stored_{std::move(stored)}, now_{std::make_shared<const Map>(stored_)} {}

    /// It never changes, so whoever holds it sees only the old or only the new.
    std::shared_ptr<const Map> now() const;

    /// Replaces the speeds of a profile. Returns how many apply.
    std::size_t set_speeds(const std::string& profile, std::vector<SegmentSpeed> speeds);
    /// Puts prices in the place of the stored ones of every profile.
    void set_base_prices(const Prices& prices);
    /// Replaces the standing prices of a profile. Those not given are the base ones.
    void set_prices(const std::string& profile, const Prices& prices);
    /// Speeds and prices carry over to the profiles of the same name.
    void replace(Map stored);

private:
    struct Conditions {
        std::vector<SegmentSpeed> speeds;
        Prices prices{};
    };

    std::size_t impose(Network& network, const Conditions& conditions) const;
    std::size_t change(const std::string& profile, Conditions conditions);
    void publish(Map map);

    std::mutex changing_;  ///< Guards the next three.
    Map stored_;
    Prices base_prices_{};
    std::map<std::string, Conditions> conditions_;
    mutable std::mutex publishing_;
    std::shared_ptr<const Map> now_;
};

}  // namespace chemin
