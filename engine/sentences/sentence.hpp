#pragma once

#include <string>

#include "routing/directions/instruction.hpp"

namespace chemin {

/// A step as one sentence, without its full stop. `language` is as a request gives it, and must be a known one. Empty
/// stands for English.
std::string sentence_for(const Instruction& told, std::string_view language);

/// Calls `visit(step, instruction)` for each step of each leg.
void for_each_instruction(const LiveNetwork& network, const Route& route, auto visit) {
    for (std::size_t leg = 0; leg < route.legs.size(); ++leg) {
        StepDescriber describer{network, route, leg};
        for (const Step& step : steps_of(network, route.legs[leg])) visit(step, describer.describe(step));
    }
}

}  // namespace chemin
