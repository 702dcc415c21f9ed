#include "services/placer/problem/request.h"

#include "common/status.h"
#include "services/placer/problem/settling.h"

namespace diorama::placer {

absl::StatusOr<Problem> Settle(const Request& request) {
  const Shell shell = TypicalShell(request);
  Problem problem{.seed = request.seed};
  ASSIGN_OR_RETURN(problem.pieces, MakeInstances(request, shell));
  BindRelations(request, shell, problem);
  RETURN_IF_ERROR(SettleSupports(problem));
  ASSIGN_OR_RETURN(problem.rooms, ChooseRooms(request, shell, problem));
  RETURN_IF_ERROR(SettlePinnedSupports(problem));
  AddHints(problem);
  return problem;
}

}  // namespace diorama::placer
