#include "services/placer/handler.h"

#include "absl/strings/match.h"
#include "common/layout_rank.h"
#include "common/status_macros.h"
#include "services/placer/design/design_algorithm.h"
#include "services/placer/messages/layout_message.h"
#include "services/placer/messages/lengths.h"
#include "services/placer/messages/request_message.h"
#include "services/placer/paper/paper_algorithm.h"

namespace diorama::placer {
namespace {

absl::StatusOr<Restarts> ReadRestarts(const v1::PlaceRequest& request) {
  RETURN_IF_ERROR(CheckField(request.restarts(), 0, kMaxRestarts, "request", "restarts", ""));
  RETURN_IF_ERROR(
      CheckField(request.first_restart(), 0, kMaxRestarts, "request", "first_restart", ""));
  return Restarts{request.first_restart(),
                  request.restarts() > 0 ? request.restarts() : kDefaultRestarts};
}

absl::StatusOr<std::unique_ptr<Algorithm>> NewAlgorithm(const std::string& name,
                                                        const Problem& problem) {
  if (name.empty() || absl::EqualsIgnoreCase(name, "default")) return NewDesignAlgorithm(problem);
  if (absl::EqualsIgnoreCase(name, "paper")) return NewPaperAlgorithm(problem);
  return absl::InvalidArgumentError("algorithm must be default or paper");
}

}  // namespace

absl::StatusOr<std::unique_ptr<Handler>> Handler::Open(const Environment& environment) {
  return std::make_unique<Handler>(environment.threads);
}

// NOLINTBEGIN(performance-unnecessary-value-param): every handler takes its token by value.
absl::StatusOr<v1::Layout> Handler::Place(const v1::PlaceRequest& request,
                                          std::stop_token stop) const {
  ASSIGN_OR_RETURN(const Restarts restarts, ReadRestarts(request));
  ASSIGN_OR_RETURN(const Brief brief, ReadBrief(request));
  ASSIGN_OR_RETURN(const Problem problem, Settle(brief));
  ASSIGN_OR_RETURN(const auto algorithm, NewAlgorithm(request.algorithm(), problem));
  ASSIGN_OR_RETURN(const Solution best, Search(problem, *algorithm, restarts, threads_, stop));
  return WriteLayout(request, problem, best);
}
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace diorama::placer
