#pragma once

#include <string>

#include "services/mediator/pddl/syntax.h"

namespace diorama::pddl {

// As files that read back as the same task.
std::string DomainText(const Domain& domain);
std::string ProblemText(const LiftedTask& task);

}  // namespace diorama::pddl
