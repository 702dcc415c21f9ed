#include "services/placer/design/needs.h"

#include <map>
#include <numeric>
#include <tuple>

#include "services/placer/design/bond.h"
#include "services/placer/draft/draft.h"
#include "services/placer/problem/uses.h"

namespace diorama::placer {
namespace {

constexpr Mm kDefaultClearance = 600;
constexpr Mm kLeastUse = 450;  // Enough to stand or open a drawer.
constexpr Mm kPullOut = 300;
constexpr Mm kSeatReach = 150;  // A seat this close to what it faces is used from behind.
constexpr int64_t kPlayingFloor = 8'000'000;  // mm²
constexpr Mm kTowering = 1100;  // A thing on furniture that rises past this would cover a window.

bool IsFixture(const Problem& problem, int index, Mm y) {
  const Piece& piece = problem.pieces[index];
  if (piece.support != kWall || piece.traits.fitted || problem.FindOver(index) != nullptr) {
    return false;
  }
  // A hoop must have the middle of its wall.
  if (std::ranges::count(piece.traits.zones, Traits::Area::kEnds) > 0) return true;
  // A radiator must have its window before furniture takes it.
  if (piece.owner == kWindow) return y < 500;
  if (piece.traits.clearance.value_or(0) > 0 || (piece.size.depth >= 250 && y < 1000)) return true;
  return std::ranges::any_of(piece.links, [&](int i) {
    const Link& link = problem.links[i];
    return link.object == index && link.label != Label::kFarFrom &&
           problem.pieces[link.subject].support == kFloor;
  });
}

// Rugs that go with nothing and come in numbers are each someone's place, and are laid out as such.
bool IsMat(const Problem& problem, int index) {
  const Piece& piece = problem.pieces[index];
  // So is one that others are asked to stand by, and none on.
  const auto gathers = [&](const Link& link) {
    return link.asked && link.object == index && IsBeside(link.label);
  };
  const auto covers = [&](const Link& link) {
    const int other = link.Other(index);
    return other >= 0 && problem.pieces[other].support != index && !gathers(link) &&
           link.label < Label::kFarFrom;
  };
  if (problem.FindLink(index, gathers) != nullptr && problem.FindLink(index, covers) == nullptr)
    return true;
  const auto is_like = [&](int other) {
    return other >= 0 && other < std::ssize(problem.pieces) &&
           problem.pieces[other].category == piece.category;
  };
  const auto ties_it = [&](int i) {
    const Link& link = problem.links[i];
    return (link.Directs() && link.object < 0) || (link.object != kFloor && link.object != kWall &&
                                                   (link.label < Label::kFarFrom || link.asked));
  };
  // And one that has a part of the room to itself: a dance floor.
  const bool has_zone = !piece.traits.zones.empty() && piece.size.footprint() >= kPlayingFloor;
  return (has_zone || is_like(index - 1) || is_like(index + 1)) && piece.owner == kNone &&
         !piece.traits.fitted && std::ranges::none_of(piece.links, ties_it);
}

void SetZones(const Problem& problem, int index, Needs& needs) {
  const Piece& piece = problem.pieces[index];
  for (const int i : piece.links) {
    const Link& link = problem.links[i];
    if (link.subject != index || link.label != Label::kFaces || link.object < 0) continue;
    const Bond bond = BondOf(problem, index, link.object);
    if (bond.IsSeat() && (bond.next_to || piece.size.depth <= 700) &&
        bond.gap.value_or(0) <= kSeatReach) {
      needs.comfort_behind = problem.WantsWall(index) ? 0 : kPullOut;
      return;
    }
  }
  if (piece.traits.has_front || piece.traits.clearance) {
    needs.comfort = piece.traits.clearance.value_or(kDefaultClearance);
    needs.use = std::min(needs.comfort, kLeastUse);
  } else if (piece.given && problem.WantsWall(index) && piece.size.width >= 450) {
    // Nothing is known of a bare box, but what backs onto a wall is mostly used from its front.
    needs.comfort = kDefaultClearance;
  }
}

bool NeedsWallAbove(const Problem& problem, int index) {
  const Piece& piece = problem.pieces[index];
  return std::ranges::any_of(piece.links, [&](int i) {
    const Link& link = problem.links[i];
    const int other = link.Other(index);
    if (other < 0) return false;
    const Piece& over = problem.pieces[other];
    if (over.support == index)
      return over.size.width > 600 && piece.size.height + over.size.height > kTowering;
    return over.support == kWall && link.choices == kNone && problem.FindOver(other) == &link;
  });
}

// Joining things by a wall share a run if they are of one category or next to each other.
void SetRuns(const Problem& problem, std::vector<Needs>& needs) {
  std::vector<int> leader(needs.size());
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](int piece) {
    while (leader[piece] != piece) piece = leader[piece] = leader[leader[piece]];
    return piece;
  };
  const auto runs = [&](int piece) {
    return piece >= 0 && needs[piece].is_furniture && problem.pieces[piece].traits.joins &&
           !problem.pieces[piece].pinned && problem.WantsWall(piece) && !problem.IsDirected(piece);
  };
  std::map<std::string, int> first_of;
  for (int piece = 0; piece < std::ssize(needs); ++piece) {
    if (!runs(piece)) continue;
    leader[find(piece)] =
        find(first_of.emplace(problem.pieces[piece].category, piece).first->second);
  }
  for (const Link& link : problem.links) {
    if (link.label == Label::kNextTo && runs(link.subject) && runs(link.object) &&
        needs[link.subject].staff == needs[link.object].staff) {
      leader[find(link.subject)] = find(link.object);
    }
  }
  for (int piece = 0; piece < std::ssize(needs); ++piece) {
    if (runs(piece)) needs[piece].run = find(piece);
  }
}

}  // namespace

std::vector<Needs> NeedsOf(const Problem& problem) {
  std::vector<Needs> all(problem.pieces.size());
  std::map<std::tuple<std::string_view, int, Mm, Mm, Mm>, int> first_of;
  for (int i = 0; i < std::ssize(all); ++i) {
    const Piece& piece = problem.pieces[i];
    Needs& needs = all[i];
    const Size& size = piece.size;
    needs.twin = first_of
                     .try_emplace({piece.category, std::min(piece.support, 0), size.width,
                                   size.height, size.depth},
                                  i)
                     .first->second;
    if (piece.support == kWall) needs.y = HangingHeight(piece, problem.rooms.smallest().height());
    needs.is_furniture = piece.IsRug() ? IsMat(problem, i)
                                       : piece.support == kFloor || IsFixture(problem, i, needs.y);
    if (!needs.is_furniture || piece.IsRug()) continue;
    SetZones(problem, i, needs);
    if (piece.traits.staffed) needs.staff = kStaffAisle;
    needs.needs_wall_above = NeedsWallAbove(problem, i);
  }
  SetRuns(problem, all);
  return all;
}

}  // namespace diorama::placer
