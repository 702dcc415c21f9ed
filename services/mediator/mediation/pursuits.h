#pragma once

#include <vector>

#include "services/mediator/mediation/moment.h"

namespace diorama::mediation {

// Lets each character whom the plan does not need, and who is in none of this turn's `commands`,
// take one step toward something that they want. Neither that step nor the rest of their way may
// harm the plan, and the step may settle no open fact. The steps join `commands`.
void LetIdleCharactersAct(Moment& now, std::vector<Event>& commands);

}  // namespace diorama::mediation
