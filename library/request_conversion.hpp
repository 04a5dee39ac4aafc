#pragma once

#include <span>

#include "chemin/request.hpp"
#include "engine/request.hpp"

// From the installed types to the engine's.
namespace chemin::api {

chemin::Metric engine_metric(Metric metric);

/// Takes the options that `service` has. Throws `Refusal`.
chemin::Request engine_request(Service service, std::span<const Place> places, const Request& request);

}  // namespace chemin::api
