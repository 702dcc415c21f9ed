#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "services/mediator/pddl/syntax.h"

namespace diorama::pddl {

// Sets each derivation's stratum. Where that is impossible, returns the index of one whose
// predicate depends on its own negation.
std::optional<size_t> Stratify(std::vector<Derivation>& derivations);

}  // namespace diorama::pddl
