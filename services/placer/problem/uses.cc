#include "services/placer/problem/uses.h"

#include <cmath>

namespace diorama::placer {
namespace {

// Shares of the floor under furniture.
constexpr double kBare = 0.17;
constexpr double kFurnished = 0.24;
constexpr double kMostGrowth = 2.5;
constexpr double kSecondGroup = 1.8;  // The growth from which there is room for one.

bool HasSeats(const Problem& problem, int piece) {
  return problem.FindLink(piece, [&](const Link& link) {
    const Piece& seat = problem.pieces[link.subject];
    return link.label == Label::kFaces && seat.owner == piece && seat.support == kFloor;
  }) != nullptr;
}

}  // namespace

bool HasCourt(const Problem& problem) {
  return std::ranges::count_if(problem.pieces, [](const Piece& piece) {
           return !piece.traits.zones.empty() && piece.traits.zones.front() == Traits::Area::kEnds;
         }) >= 2;
}

void MakeWayForStaff(Problem& problem) {
  for (int i = 0; i < std::ssize(problem.pieces); ++i) {
    Piece& piece = problem.pieces[i];
    const auto fixes_it = [&](const Link& link) {
      return link.subject == i && link.asked && (link.object == kWall || link.Anchors());
    };
    if (!piece.traits.staffed) continue;
    piece.traits.staffed = piece.support == kFloor && problem.FindLink(i, fixes_it) == nullptr;
    if (!piece.traits.staffed) continue;
    for (const int index : piece.links) {
      Link& link = problem.links[index];
      if (link.asked) continue;
      if (link.object == kWall && link.label <= Label::kBehind) link.relation = kNone;
      if (link.label == Label::kAbove && problem.pieces[link.subject].support == kWall)
        link.label = Label::kBehind;
    }
  }
}

double CoveredFloor(const Problem& problem) {
  double covered = 0;
  for (const Piece& piece : problem.pieces) {
    if (piece.support == kFloor && !piece.IsRug())
      covered += static_cast<double>(piece.size.footprint()) / 1e6;
  }
  return covered;
}

std::optional<Request> WithMoreFurniture(const Request& request, const Problem& problem,
                                         double area) {
  const double covered = CoveredFloor(problem);
  if (request.id_prefix.empty() || covered == 0 || covered >= kBare * area || HasCourt(problem))
    return std::nullopt;
  const double growth = std::min(kFurnished * area / covered, kMostGrowth);
  std::vector<bool> seen(request.kinds.size());
  std::optional<Request> more;
  for (int i = 0; i < std::ssize(problem.pieces); ++i) {
    const Piece& piece = problem.pieces[i];
    if (piece.kind < 0 || seen[piece.kind]) continue;
    seen[piece.kind] = true;
    if (i < std::ssize(request.objects) || piece.asked || piece.importance > 1 ||
        piece.support != kFloor || piece.IsRug() || piece.traits.staffed ||
        !piece.traits.zones.empty()) {
      continue;
    }
    const std::vector<Amount>& amounts = request.kinds[piece.kind].amounts;
    const Amount& amount = amounts.front();
    if (amount.per != kNone || amount.per_square_metre > 0) continue;
    // Walls grow less than the floor does.
    const double times = amount.count > 1 ? (problem.WantsWall(i) ? std::sqrt(growth) : growth)
                         : growth >= kSecondGroup && HasSeats(problem, i) ? 2
                                                                          : 1;
    const auto count = static_cast<int>(std::lround(amount.count * times));
    if (count == amount.count) continue;
    if (!more) more = request;
    more->kinds[piece.kind].amounts.front().count = count;
  }
  return more;
}

}  // namespace diorama::placer
