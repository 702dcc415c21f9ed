#include "services/placer/problem/request.h"

#include "common/status.h"
#include "services/placer/problem/settling.h"
#include "services/placer/problem/uses.h"

namespace diorama::placer {
namespace {

absl::StatusOr<Problem> MakePieces(const Request& request, const Shell& shell) {
  Problem problem{.seed = request.seed};
  ASSIGN_OR_RETURN(problem.pieces, MakeInstances(request, shell));
  BindRelations(request, shell, problem);
  RETURN_IF_ERROR(SettleSupports(problem));
  return problem;
}

}  // namespace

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
  ASSIGN_OR_RETURN(Problem problem, MakePieces(request, shell));
  if (const std::optional<Request> more = WithMoreFurniture(request, problem, shell.area)) {
    // Past the limit of pieces, it keeps those that it had.
    if (absl::StatusOr<Problem> fuller = MakePieces(*more, shell); fuller.ok())
      problem = *std::move(fuller);
  }
  MakeWayForStaff(problem);
  ASSIGN_OR_RETURN(problem.rooms, ChooseRooms(request, shell, problem));
  RETURN_IF_ERROR(SettlePinnedSupports(problem));
  AddHints(problem);
  return problem;
}

}  // namespace diorama::placer
