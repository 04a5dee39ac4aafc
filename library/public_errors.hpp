#pragma once

#include "chemin/chemin.hpp"
#include "support/refusal.hpp"

namespace chemin::api {

/// So that no type of the internals leaves the library.
auto with_public_errors(auto work) {
    try {
        return work();
    } catch (const Refusal& refusal) {
        throw RequestFailure{name_of(refusal.code()).data(), refusal.what()};
    } catch (const Error& error) {
        throw Failure{error.what()};
    }
}

}  // namespace chemin::api
