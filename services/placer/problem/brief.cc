#include "services/placer/problem/brief.h"

#include "common/status_macros.h"
#include "services/placer/binding/binding.h"
#include "services/placer/problem/instances.h"
#include "services/placer/problem/room_choices.h"
#include "services/placer/problem/supports.h"

namespace diorama::placer {

absl::StatusOr<Problem> Settle(const Brief& brief) {
  const Shell shell = TypicalShell(brief);
  Problem problem;
  problem.seed = brief.seed;
  ASSIGN_OR_RETURN(problem.pieces, MakeInstances(brief, shell));
  BindRelations(brief, shell, problem);
  RETURN_IF_ERROR(SettleSupports(problem));
  ASSIGN_OR_RETURN(problem.rooms, ChooseRooms(brief, shell, problem));
  RETURN_IF_ERROR(SettlePinnedSupports(problem));
  AddHints(problem);
  return problem;
}

}  // namespace diorama::placer
