#pragma once

#include "http/api.hpp"

namespace chemin {

/// Throws `Refusal` unless the value of an Authorization field has the token.
void require_admin(std::string_view admin_token, std::string_view authorization);

/// Answers a PUT or a DELETE of `/traffic/v1/{profile}` or `/prices/v1/{profile}`. The caller checks the token.
/// Each replaces what was set before. Throws `Refusal`.
void answer_update(Engine& engine, const ApiSettings& settings, const HttpRequest& request, Buffer& body);

}  // namespace chemin
