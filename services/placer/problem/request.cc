#include "services/placer/problem/request.h"

#include "common/status.h"
#include "services/placer/problem/settling.h"

namespace diorama::placer {

absl::StatusOr<Problem> Settle(const Request& request) {
  Shell shell = TypicalShell(request);
  // What is asked to be by a window gets one, if the openings are the placer's to settle.
  const auto needs_window = [](const Relation& it) {
    return it.asked && !it.object.is_kind && it.object.index == kWindow &&
           it.label != Label::kFarFrom;
  };
  if (shell.doors > std::ssize(request.room.doors) && !request.architecture.windows &&
      std::ranges::any_of(request.relations, needs_window)) {
    shell.windows = std::max(shell.windows, 1);
  }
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
