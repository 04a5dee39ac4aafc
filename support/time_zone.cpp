#include "support/time_zone.hpp"

#include <algorithm>
#include <filesystem>

#include "support/text.hpp"

namespace chemin {
namespace {

/// cctz lists the changes of a zone for 400 years after its last rule.
constexpr int kLastYear = 2299;

/// The database's own spelling of a name.
std::optional<std::string> zone_spelt_like(std::string_view name) {
    const std::filesystem::path root = "/usr/share/zoneinfo";
    const std::string wanted = lower_case(trim(name));
    std::error_code ignored;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{root, ignored}) {
        if (std::string own = entry.path().lexically_relative(root); lower_case(own) == wanted) return own;
    }
    return std::nullopt;
}

}  // namespace

std::optional<WrittenTime> parse_time(std::string_view text) {
    using std::chrono::milliseconds;
    constexpr std::size_t kDateLength = 10;
    std::string plain{trim(text)};
    if (lower_case(plain) == "now") return {{time_now().time_since_epoch(), false}};
    if (plain.size() <= kDateLength || plain.size() > 40) return std::nullopt;
    if (plain[kDateLength] == ' ' || plain[kDateLength] == 't') plain[kDateLength] = 'T';
    // A form's encoding turns a plus sign into a space.
    std::ranges::replace(plain, ' ', '+');
    const bool is_local = plain.find_first_of("+-Zz", kDateLength) == std::string::npos;
    const bool has_seconds = plain.find(':') + 3 < plain.size() && plain[plain.find(':') + 3] == ':';
    const std::string format = std::string{"%E4Y-%m-%dT%H:%M"} + (has_seconds ? ":%E*S" : "") + (is_local ? "" : "%Ez");
    std::chrono::sys_time<milliseconds> time;
    if (plain.compare(0, 4, "1970") < 0 || plain.compare(0, 4, std::to_string(kLastYear)) > 0 ||
        !cctz::parse(format, plain, cctz::utc_time_zone(), &time))
        return std::nullopt;
    return {{time.time_since_epoch(), is_local}};
}

std::string spell(WrittenTime time) {
    return cctz::format(time.is_local ? "%E4Y-%m-%dT%H:%M:%E*S" : "%E4Y-%m-%dT%H:%M:%E*SZ",
                        std::chrono::sys_time<std::chrono::milliseconds>{time.since_1970}, cctz::utc_time_zone());
}

std::optional<TimeZone> TimeZone::named(std::string_view name) {
    // cctz would take anything else for the path of a file.
    if (name.empty() || name.starts_with('/') || name.find_first_of(".:") != std::string_view::npos)
        return std::nullopt;
    cctz::time_zone zone;
    if (cctz::load_time_zone(std::string{name}, &zone)) return TimeZone{zone};
    const std::optional<std::string> spelt = zone_spelt_like(name);
    return spelt && cctz::load_time_zone(*spelt, &zone) ? std::optional{TimeZone{zone}} : std::nullopt;
}

std::string TimeZone::name() const { return zone_.name(); }

TimeZone::Era TimeZone::era_at(std::chrono::sys_seconds time) const {
    cctz::time_zone::civil_transition next;
    return {zone_.next_transition(time, &next) ? zone_.lookup(next.to).trans : std::chrono::sys_seconds::max(),
            std::chrono::seconds{zone_.lookup(time).offset}};
}

std::chrono::sys_time<std::chrono::milliseconds> TimeZone::resolve(WrittenTime time) const {
    if (!time.is_local) return std::chrono::sys_time<std::chrono::milliseconds>{time.since_1970};
    const auto seconds = floor<std::chrono::seconds>(time.since_1970);
    return zone_.lookup(cctz::civil_second{} + seconds.count()).pre + (time.since_1970 - seconds);
}

std::string TimeZone::spell(std::chrono::sys_seconds time) const {
    return cctz::format("%E4Y-%m-%dT%H:%M:%S%Ez", time, zone_);
}

}  // namespace chemin
