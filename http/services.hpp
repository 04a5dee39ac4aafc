#pragma once

#include <string_view>

#include "formats/json/json.hpp"
#include "http/url.hpp"

namespace chemin {

class Engine;

// These append the reply to `body`, or throw `Refusal`.

/// One of OSRM's services, or one of Chemin's own that is asked in the same way.
void answer_service(const Engine& engine, ServiceUrl url, Buffer& body);

/// `/tiles/{z}/{x}/{y}.mvt[?profile=]`.
void answer_tile(const Engine& engine, std::string_view target, Buffer& body);

/// Answers `POST /fleet/v1`, and returns the status. A refusal has VROOM's form too.
unsigned answer_fleet(const Engine& engine, std::string_view target, std::string_view problem, Buffer& body);

}  // namespace chemin
