#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace chemin {

/// Those that directions can be told in, as BCP 47 names them. Where a language has variants, its first is the usual.
inline constexpr auto kLanguages = std::to_array<std::string_view>(
    {"ar", "ca", "da", "de", "en",    "eo",    "es", "es-ES", "fi", "fr", "he", "hu", "id", "it", "ja",     "ko",
     "my", "nl", "no", "pl", "pt-PT", "pt-BR", "ro", "ru",    "sl", "sv", "tr", "uk", "vi", "yo", "zh-Hans"});

/// The one that serves a tag such as `pt`, `pt_br` or `en-GB`.
std::optional<std::string_view> find_language(std::string_view tag);

/// The same for a request's `language`, which must be a known one. Empty stands for English.
inline std::string_view language_for(std::string_view tag) { return tag.empty() ? "en" : find_language(tag).value(); }

}  // namespace chemin
