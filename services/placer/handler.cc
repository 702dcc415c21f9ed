#include "services/placer/handler.h"

#include "absl/strings/match.h"
#include "common/layout_rank.h"
#include "common/status.h"
#include "services/placer/condition/condition.h"
#include "services/placer/draft/algorithm.h"
#include "services/placer/messages/fields.h"
#include "services/placer/messages/messages.h"
#include "services/placer/outdoors/land.h"
#include "services/placer/play/play.h"
#include "services/placer/site/site.h"

namespace diorama::placer {
namespace {

absl::StatusOr<Restarts> ReadRestarts(const v1::PlaceRequest& request) {
  RETURN_IF_ERROR(CheckField(request.restarts(), 0, kMaxRestarts, "request", "restarts", ""));
  RETURN_IF_ERROR(
      CheckField(request.first_restart(), 0, kMaxRestarts, "request", "first_restart", ""));
  return Restarts{request.first_restart(), request.restarts()};
}

absl::StatusOr<std::unique_ptr<Algorithm>> NewAlgorithm(const std::string& name,
                                                        const Problem& problem, int threads,
                                                        const std::stop_token& stop) {
  if (name.empty() || absl::EqualsIgnoreCase(name, "default")) {
    return NewDesignAlgorithm(problem, threads, stop);
  }
  if (absl::EqualsIgnoreCase(name, "paper")) return NewPaperAlgorithm(problem, stop);
  return absl::InvalidArgumentError("algorithm must be default or paper");
}

// Sends each prop that finds no place on a surface or a wall to the floor, and has one that finds
// none there laid before the furniture. The trials are the same whichever restarts are asked for,
// so that all who share a problem solve the same one.
absl::Status MakeRoomForProps(Request& asked, int threads, const std::stop_token& stop) {
  constexpr Restarts kTrial{.count = 4};
  constexpr int kRounds = 4;
  bool missing = std::ranges::any_of(
      asked.objects, [](const Piece& piece) { return piece.is_prop && !piece.pinned; });
  for (int round = 0; missing && round < kRounds; ++round) {
    ASSIGN_OR_RETURN(const Problem problem, Settle(asked));
    ASSIGN_OR_RETURN(
        const Solution best,
        Search(problem, *NewDesignAlgorithm(problem, threads, stop), kTrial, threads, stop));
    missing = false;
    for (int i = 0; i < std::ssize(asked.objects); ++i) {
      Piece& prop = asked.objects[i];
      if (!prop.is_prop || best.placed[i]) continue;
      missing = true;
      const int support = problem.pieces[i].support;
      if (support == kFloor) {
        prop.importance += 1;
        if (round > 0) prop.verge = 0;
      }
      // Its holder gets another chance first.
      prop.grounded |= !prop.has_holder || support < 0 || best.placed[support];
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::Layout> Furnish(const v1::PlaceRequest& request, int threads,
                                   const std::stop_token& stop) {
  if (const std::optional<Point> origin = NegativeOrigin(request.room())) {
    ASSIGN_OR_RETURN(v1::Layout layout, Furnish(SeenFrom(*origin, request), threads, stop));
    MoveBack(*origin, request, layout);
    return layout;
  }
  ASSIGN_OR_RETURN(const Restarts restarts, ReadRestarts(request));
  ASSIGN_OR_RETURN(Request asked, ReadRequest(request));
  ASSIGN_OR_RETURN(const Condition condition,
                   FindCondition(request.place().direction().condition()));
  // Nothing is known of how bare boxes are used, and the paper knows no condition.
  const bool is_inhabited =
      !request.kinds().empty() && !absl::EqualsIgnoreCase(request.algorithm(), "paper");
  RETURN_IF_ERROR(MakeRoomForProps(asked, threads, stop));
  ASSIGN_OR_RETURN(Problem problem, Settle(asked));
  ASSIGN_OR_RETURN(const auto algorithm, NewAlgorithm(request.algorithm(), problem, threads, stop));
  const auto solve = [&](Problem& posed, const Algorithm& way) -> absl::StatusOr<v1::Layout> {
    // They are still scored, but no restart searches the whole room for a way to keep them.
    for (const int link : way.unmet()) posed.links[link].confidence = 0;
    ASSIGN_OR_RETURN(const Solution best, Search(posed, way, restarts, threads, stop));
    return is_inhabited ? WriteLayoutIn(condition, request, posed, best)
                        : WriteLayout(request, posed, best);
  };
  // A sloped ceiling or an alcove gives way if it is what keeps a wardrobe from its asked place.
  Architecture& built = asked.architecture;
  if (!algorithm->unmet().empty() &&
      (built.shape != Architecture::Shape::kRectangle || built.top != Architecture::Top::kFlat)) {
    built.shape = Architecture::Shape::kRectangle;
    built.top = Architecture::Top::kFlat;
    ASSIGN_OR_RETURN(Problem plain, Settle(asked));
    const auto plainly = NewDesignAlgorithm(plain, threads, stop);
    if (plainly->unmet().size() < algorithm->unmet().size()) return solve(plain, *plainly);
  }
  return solve(problem, *algorithm);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Handler>> Handler::Open(const Environment& environment) {
  return std::make_unique<Handler>(environment.threads);
}

// NOLINTBEGIN(performance-unnecessary-value-param): every handler takes its token by value.
absl::StatusOr<v1::Layout> Handler::Place(const v1::PlaceRequest& request,
                                          std::stop_token stop) const {
  return Furnish(request, threads_, stop);
}

absl::StatusOr<v1::LandReply> Handler::LayOutLand(const v1::LandRequest& request,
                                                  std::stop_token stop) const {
  const auto furnish = [&](const v1::PlaceRequest& plot) { return Furnish(plot, threads_, stop); };
  return outdoors::LayOutLand(request, furnish, threads_, stop);
}
// NOLINTEND(performance-unnecessary-value-param)

absl::StatusOr<v1::Site> Handler::PlanSite(const v1::Brief& brief) const {
  return placer::PlanSite(brief);
}

absl::StatusOr<v1::Play> Handler::Mark(const v1::MarkRequest& request) const {
  return placer::Mark(request);
}

absl::StatusOr<v1::Site> Handler::PlaceCast(const v1::Site& site) const {
  return placer::PlaceCast(site, threads_);
}

}  // namespace diorama::placer
