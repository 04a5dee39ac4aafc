#include "import/tags/charges.hpp"

#include "import/countries/laws.hpp"
#include "import/tags/access.hpp"
#include "import/tags/values.hpp"
#include "import/tags/vocabulary.hpp"

namespace chemin {
namespace {

constexpr std::string_view kNumerals = "0123456789";

/// A number and the sign of its currency, which may stand before it, after it or, as in `2€50`, for its point.
struct WrittenAmount {
    std::string number;
    std::string sign;
};

WrittenAmount split_amount(std::string_view text) {
    const std::size_t first = std::min(text.find_first_of(kNumerals), text.size());
    const std::size_t last = text.find_last_of(kNumerals) + 1;
    WrittenAmount written{std::string{text.substr(first, last - std::min(first, last))},
                          std::string{trim(text.substr(0, first))}};
    std::string_view after = text.substr(std::max(first, last));
    if (after.starts_with(",-") || after.starts_with(".-")) after.remove_prefix(2);
    if (written.sign.empty()) written.sign = trim(after);
    if (const std::size_t euro = written.number.find("€"); euro != std::string::npos) {
        written.sign = "€";
        written.number.replace(euro, written.sign.size(), ".");
    }
    std::erase_if(written.number, [](char c) { return c == ' ' || c == '\''; });
    return written;
}

std::string_view mode_named(std::string_view word) {
    if (is_one_of(word, {"car", "cars", "auto", "pkw"})) return "motorcar";
    if (is_one_of(word, {"truck", "trucks", "lorry", "lkw"})) return "hgv";
    if (is_one_of(word, {"person", "pedestrian", "adult"})) return "foot";
    return word == "van" ? "goods" : word == "bike" ? "bicycle" : word == "motorbike" ? "motorcycle" : word;
}

/// One item of a list of prices.
struct PriceItem {
    std::string_view amount;
    std::vector<std::string_view> modes{};
    double kilometres = 0;  ///< That the amount pays for. 0 for a whole passage.
    bool is_readable = true;

    /// From `2 eur/motorcar/km`, `car: 2 eur` or `2 eur (car)`.
    explicit PriceItem(std::string_view text) {
        for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
            end = std::min(text.find_first_of("/:()="), text.size());
            const std::string_view part = trim(text.substr(0, end));
            if (amount.empty() && part.find_first_of(kNumerals) != std::string_view::npos) {
                amount = part;
                continue;
            }
            for (const std::string_view word : split(part, ',')) qualify(mode_named(trim(word)));
        }
    }

    void qualify(std::string_view word) {
        if (is_among(word, known_modes())) {
            modes.push_back(word);
        } else if (is_one_of(word, {"km", "mi", "mile"})) {
            kilometres = word == "km" ? 1 : 1.609344;
        } else {
            is_readable &= is_one_of(word, {"", "trip", "passage", "crossing", "use", "entry", "single"});
        }
    }

    /// Lower is more specific. Nothing if it names only other vehicles.
    std::optional<std::size_t> rank(const Profile& profile) const {
        const auto own = std::ranges::find_first_of(profile.modes, modes);
        if (own == profile.modes.end() && !modes.empty()) return std::nullopt;
        return static_cast<std::size_t>(own - profile.modes.begin());
    }
};

/// A point or a comma before three digits parts thousands, unless the currency has three decimals. A rate may have more
/// decimals than its currency, so there it is ambiguous.
std::optional<double> parse_amount(std::string number, std::string_view currency, bool is_rate) {
    const std::size_t mark = number.find_last_of(".,");
    if (mark == std::string::npos || number.size() - mark != 4 || number.starts_with('0')) return parse_decimal(number);
    const char sign = number[mark];
    if (number.find(sign == '.' ? ',' : '.') != std::string::npos) return parse_decimal(number);
    const bool is_lone = number.find(sign) == mark;
    if (is_lone && has_thousandths(currency)) {
        number[mark] = '.';
    } else if (is_lone && is_rate) {
        return std::nullopt;
    } else {
        std::erase(number, sign);
    }
    return parse_number<double>(number);
}

std::variant<Charge, NoCharge> charge_of(const PriceItem& item, const Country& country, std::string_view currency) {
    constexpr double kDearest = 1e7;
    auto [number, sign] = split_amount(item.amount);
    const std::optional<bool> is_ours = is_in_currency(sign, country, currency);
    const std::optional<double> amount = parse_amount(std::move(number), currency, item.kilometres > 0);
    if (!item.is_readable || !is_ours || !amount || *amount < 0 || *amount > kDearest) return NoCharge::unreadable;
    if (!*is_ours) return NoCharge::other_currency;
    return item.kilometres > 0 ? Charge{*amount / item.kilometres, true} : Charge{*amount};
}

}  // namespace

std::variant<Charge, NoCharge> parse_charge(std::string_view value, const Country& country, const Profile& profile) {
    std::string text = lower_case(value);
    // A comma before a space parts items, and is no decimal sign.
    for (std::size_t at = text.find(", "); at != std::string::npos; at = text.find(", ", at)) text[at] = ';';
    const std::string currency = lower_case(profile.vehicle.currency());
    std::optional<std::pair<std::size_t, Charge>> best;
    NoCharge reason = NoCharge::other_vehicle;
    for (const std::string_view part : split(text, ';')) {
        const PriceItem item{part};
        const std::optional<std::size_t> rank = item.rank(profile);
        if (!rank || trim(part).empty()) continue;
        const auto charge = charge_of(item, country, currency);
        if (const NoCharge* failure = std::get_if<NoCharge>(&charge)) {
            reason = std::max(reason, *failure);
        } else if (!best || *rank < best->first) {
            best = {*rank, std::get<Charge>(charge)};
        }
    }
    if (best) return best->second;
    return reason;
}

std::optional<Charge> mapped_charge(const Tags& tags, const Country& country, const Profile& profile,
                                    std::string_view side) {
    const std::string_view toll = specific_value(tags, profile, "toll", side);
    const std::string_view fee = specific_value(tags, profile, "fee", side);
    std::string_view value = specific_value(tags, profile, "charge", side);
    // Where a toll is only for others, so is a charge that names no vehicle.
    const auto tolls_a_mode = [](const auto& tag) {
        return tag.first.starts_with("toll:") && tag.second == "yes" && is_among(tag.first.substr(5), known_modes());
    };
    if (toll == "no" || fee == "no" ||
        (toll.empty() && !value.empty() && std::ranges::any_of(tags.pairs(), tolls_a_mode)))
        return std::nullopt;
    for (const std::string_view other : {fee, toll}) {
        if (is_one_of(value, {"", "yes"}) && other.find_first_of(kNumerals) != std::string_view::npos) value = other;
    }
    if (is_one_of(value, {"", "yes", "no"})) return std::nullopt;

    const auto parsed = parse_charge(value, country, profile);
    if (const Charge* charge = std::get_if<Charge>(&parsed)) return *charge;
    switch (std::get<NoCharge>(parsed)) {
        case NoCharge::other_vehicle: tags.remark("charge for other vehicles: ignored"); break;
        case NoCharge::other_currency: tags.remark("charge in another currency than the profile's: ignored"); break;
        case NoCharge::unreadable: tags.fault("charge not understood: ignored", value); break;
    }
    return std::nullopt;
}

}  // namespace chemin
