#pragma once

#include <string>

#include "absl/container/flat_hash_map.h"
#include "services/mediator/pddl/syntax.h"

namespace diorama::adapters {

// Each name in the task as it is now, to what it was.
using FormerNames = absl::flat_hash_map<std::string, std::string>;

// Replaces every name that is not a letter followed by letters, digits, "-" and "_", or that is a
// word of PDDL. With `keep_intentions`, only the names within an intention are replaced.
FormerNames MakeNamesPlain(pddl::LiftedTask& task, bool keep_intentions);

}  // namespace diorama::adapters
