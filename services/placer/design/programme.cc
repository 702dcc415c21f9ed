#include "services/placer/design/programme.h"

#include <map>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"

namespace diorama::placer {
namespace {

constexpr Mm kStageMargin = 4500;  // Around a group's root, for its followers.
constexpr int kRounds = 8;         // Of dressing.
constexpr Mm kBulkyGuest = 300;  // So wide a thing is set down before small ones scatter its place.
constexpr Mm kTallHanging = 1200;
constexpr float kLargeStep = 1.5F;  // m². It is major, however little it matters.
constexpr int kLeastStock = 24;
constexpr Mm kSmallWidth = 450;
constexpr Mm kLineWidth = 800;  // Narrower things that do not match are scattered, not lined up.

// Groups with the same signature are interchangeable. Empty if it has ties of its own.
std::string SignatureOf(const Problem& problem, const Programme& programme, const Group& group) {
  const Needs& needs = programme.needs[group.root()];
  if (needs.run != kNone) return absl::StrCat("run ", needs.run);
  const Piece& root = problem.pieces[group.root()];
  const bool is_scattered =
      root.traits.loose || group.stance == Stance::kByWall ||
      (group.stance == Stance::kOnWall &&
       (root.traits.corner || (root.traits.varied && group.bounds().width() < kLineWidth)));
  if (is_scattered || group.is_focus) return "";

  std::string signature = absl::StrCat(root.category, " ", static_cast<int>(group.stance));
  if (!root.traits.varied) absl::StrAppend(&signature, " ", root.size.width, " ", root.size.depth);
  const auto is_member = [&](int piece) {
    return std::ranges::count(group.members, piece, &Member::piece) > 0;
  };
  for (const Member& member : group.members) {
    for (const int index : problem.pieces[member.piece].links) {
      const Link& link = problem.links[index];
      const int other = link.Other(member.piece);
      // Like things that are asked into the middle form one grid there.
      const bool is_central = link.object == kFloor && link.label == Label::kInMiddleOf;
      if (link.Directs() && !is_central && !is_member(other) &&
          (other < 0 || problem.IsDirected(member.piece)))
        return "";
      if (link.subject != member.piece || !IsNear(link.label) || is_member(link.object)) continue;
      if (link.object <= kDoor || (link.object >= 0 && programme.needs[link.object].is_furniture)) {
        return "";
      }
    }
  }
  return signature;
}

BuiltRoom StageFor(const Problem& problem, const Followings& followings) {
  Mm largest = 0;
  for (int i = 0; i < std::ssize(problem.pieces); ++i) {
    const Size& size = problem.pieces[i].size;
    if (!followings.followers[i].empty()) largest = std::max({largest, size.width, size.depth});
  }
  const Mm side = largest + 2 * kStageMargin;
  return BuiltRoom({.width = side, .depth = side, .height = problem.rooms.smallest().height()});
}

void Describe(const Problem& problem, const Programme& programme, Step& step) {
  const Group& first = step.groups.front();
  step.is_open = first.stance == Stance::kOpen;
  // A few small things along the walls, such as bins, belong apart.
  const bool is_few =
      !step.is_open && step.groups.size() < 4 && first.bounds().width() < kSmallWidth &&
      !problem.pieces[first.root()].traits.spacing && programme.needs[first.root()].run == kNone;
  if (step.groups.size() > 1 && !is_few) {
    step.pattern = programme.needs[first.root()].run != kNone ? Step::Pattern::kRun
                   : step.is_open                             ? Step::Pattern::kGrid
                                                              : Step::Pattern::kLine;
  }
  for (const Group& group : step.groups) {
    const std::vector<int> pieces = programme.followings.Of(group.root());
    step.pieces.insert(step.pieces.end(), pieces.begin(), pieces.end());
    step.is_focus |= group.is_focus;
    step.area += static_cast<float>(group.bounds().width()) *
                 static_cast<float>(std::max(group.bounds().depth(), 400)) / 1e6F;
  }
  for (const int piece : step.pieces) {
    step.importance =
        std::max(step.importance, static_cast<float>(problem.pieces[piece].importance));
    step.is_asked |= problem.pieces[piece].asked;
    step.is_anchored |= problem.IsAnchored(piece);
  }
}

// The caller's small things that have no use and no ties, if there are more than the walls can
// take.
std::vector<bool> FindStock(const Problem& problem, const Programme& programme) {
  std::vector<bool> is_stock(problem.pieces.size());
  int64_t length = 0;
  for (int i = 0; i < std::ssize(is_stock); ++i) {
    const Piece& piece = problem.pieces[i];
    const auto is_tie = [](const Link& link) { return link.label != Label::kOnTop; };
    is_stock[i] = piece.given && programme.needs[i].is_furniture && piece.support == kFloor &&
                  programme.solos[i].stance == Stance::kByWall && !piece.pinned && !piece.asked &&
                  !piece.is_prop && programme.needs[i].comfort == 0 && piece.traits.zones.empty() &&
                  problem.FindLink(i, is_tie) == nullptr;
    if (is_stock[i]) length += piece.size.width;
  }
  for (const Wall& wall : problem.rooms.smallest().walls()) length -= wall.length;
  if (length < 0 || std::ranges::count(is_stock, true) < kLeastStock)
    is_stock.assign(is_stock.size(), false);
  return is_stock;
}

void FormSteps(const Problem& problem, Programme& programme) {
  Interior rehearsal(problem, programme.needs);
  const BuiltRoom stage = StageFor(problem, programme.followings);
  std::map<std::string, size_t> step_with;
  programme.solos.resize(problem.pieces.size());
  for (int piece = 0; piece < std::ssize(problem.pieces); ++piece) {
    if (programme.needs[piece].is_furniture)
      programme.solos[piece] = SoloGroup(rehearsal, programme.followings, piece);
  }
  const std::vector<bool> is_stock = FindStock(problem, programme);
  for (int piece = 0; piece < std::ssize(problem.pieces); ++piece) {
    if (!programme.needs[piece].is_furniture || programme.followings.leader[piece] != kNone)
      continue;
    if (problem.pieces[piece].pinned) {
      std::ranges::copy(programme.followings.Of(piece), std::back_inserter(programme.with_pinned));
      continue;
    }
    Group group = ArrangeGroup(rehearsal, stage, programme.followings, piece);
    const std::string signature =
        is_stock[piece] ? "stock" : SignatureOf(problem, programme, group);
    size_t step = programme.steps.size();
    if (!signature.empty()) step = step_with.emplace(signature, step).first->second;
    if (step == programme.steps.size()) programme.steps.emplace_back();
    programme.steps[step].groups.push_back(std::move(group));
  }
  for (Step& step : programme.steps) {
    Describe(problem, programme, step);
    if (is_stock[step.pieces.front()]) step.pattern = Step::Pattern::kStock;
    programme.open_steps +=
        static_cast<int>(step.is_open && !problem.pieces[step.pieces.front()].traits.loose);
  }
}

void OrderSteps(const Problem& problem, std::vector<Step>& steps) {
  std::vector<int> step_of(problem.pieces.size(), kNone);
  for (int step = 0; step < std::ssize(steps); ++step) {
    for (const int piece : steps[step].pieces) step_of[piece] = step;
  }
  for (const Link& link : problem.links) {
    if (link.object < 0 || step_of[link.subject] == kNone || step_of[link.object] == kNone)
      continue;
    int later = step_of[link.subject];
    int earlier = step_of[link.object];
    // Distance works both ways, and a wall offers fewer places than the floor.
    if (link.label == Label::kFarFrom && !steps[later].is_open &&
        steps[later].area > steps[earlier].area) {
      std::swap(later, earlier);
    }
    // What has the least choice goes first.
    const auto urgency = [&](int step) {
      return std::tuple(steps[step].is_asked, steps[step].is_anchored,
                        link.asked && !steps[step].is_open);
    };
    if (urgency(later) > urgency(earlier)) std::swap(later, earlier);
    if (later != earlier && std::ranges::count(steps[later].after, earlier) == 0) {
      steps[later].after.push_back(earlier);
    }
  }
}

// With each major step go those that it must come after.
void MarkMajorSteps(std::vector<Step>& steps) {
  std::vector<int> open;
  for (int i = 0; i < std::ssize(steps); ++i) {
    const Step& step = steps[i];
    if (step.is_asked || step.is_focus ||
        (step.pattern != Step::Pattern::kStock &&
         step.area >= (step.importance > kEssential ? kSmallStep : kLargeStep)))
      open.push_back(i);
  }
  while (!open.empty()) {
    Step& step = steps[open.back()];
    open.pop_back();
    if (!std::exchange(step.is_major, true))
      open.insert(open.end(), step.after.begin(), step.after.end());
  }
}

// Cupboards and curtains are hung before things are set beneath them, and pictures after. Of those,
// what has its place over something goes before a shelf that may hang anywhere, with its load.
int DressingRound(const Problem& problem, int index) {
  const Piece& piece = problem.pieces[index];
  if (piece.IsRug()) return 0;
  if (piece.support == kWall) {
    const bool is_over = problem.FindOver(index) != nullptr;
    if (piece.owner <= kDoor || (is_over && (piece.size.depth > 150 || piece.importance > 0.75)))
      return 1;
    if (is_over) return 3;
    return piece.traits.spacing || piece.traits.joins ? 5 : 6;
  }
  if (piece.support == kCeiling) return 7;
  return piece.support >= 0 && problem.pieces[piece.support].support == kWall ? 4 : 2;
}

std::vector<int> OrderDressing(const Problem& problem, const std::vector<Needs>& needs) {
  std::vector<std::tuple<int, int, double, int>> ranked;
  for (int i = 0; i < std::ssize(needs); ++i) {
    const Piece& piece = problem.pieces[i];
    if (needs[i].is_furniture || piece.pinned || piece.support == kNone) continue;
    const bool is_tied = std::ranges::any_of(piece.links, [&](int index) {
      const Link& link = problem.links[index];
      return link.subject == i && link.label != Label::kOnTop;
    });
    const Mm across = piece.support == kWall ? piece.size.height : piece.size.depth;
    // What was wished for goes first, and small things with no ties last.
    int turn = piece.importance > 1 ? 0 : is_tied || piece.size.width >= 400 ? 1 : 2;
    // Cupboards fill in up to the hood.
    if (piece.support == kWall && piece.traits.joins && is_tied) turn = 2;
    const auto picks_part = [&](const Link& link) {
      return link.Directs() && link.object == piece.support;
    };
    if (piece.asked && piece.support >= 0 && piece.size.width >= kBulkyGuest) turn = -1;
    if (problem.IsDirected(i)) turn = problem.FindLink(i, picks_part) != nullptr ? -2 : -1;
    ranked.emplace_back(DressingRound(problem, i) - (piece.asked ? kRounds : 0), turn,
                        -piece.importance * piece.size.width * across, i);
  }
  std::ranges::sort(ranked);

  std::vector<int> order;
  std::vector<bool> seen(needs.size(), true);
  for (const auto& rank : ranked) seen[std::get<3>(rank)] = false;
  // Depth first, on a stack of its own: a chain may be as long as the problem.
  std::vector<std::pair<int, size_t>> path;
  for (const auto& rank : ranked) {
    if (!seen[std::get<3>(rank)]) path.emplace_back(std::get<3>(rank), 0);
    while (!path.empty()) {
      const int piece = path.back().first;
      seen[piece] = true;
      const std::vector<int>& links = problem.pieces[piece].links;
      if (path.back().second == links.size()) {
        order.push_back(piece);
        path.pop_back();
        continue;
      }
      const Link& link = problem.links[links[path.back().second++]];
      const int other = link.Other(piece);
      if (other < 0 || seen[other] || problem.pieces[other].support == piece) continue;
      // Of two things on a wall the lower is hung first, and of two side by side the one whose spot
      // is given.
      const bool is_reversed =
          link.asked &&
          ((link.label == Label::kUnder && problem.pieces[link.subject].support == kWall) ||
           (IsBeside(link.label) && problem.IsAnchored(link.subject) &&
            !problem.IsAnchored(link.object)));
      if ((link.subject == piece) != is_reversed) path.emplace_back(other, 0);
    }
  }
  return order;
}

}  // namespace

Programme Compile(const Problem& problem) {
  Programme programme{.needs = NeedsOf(problem)};
  programme.followings = FindFollowers(problem, programme.needs);
  FormSteps(problem, programme);
  OrderSteps(problem, programme.steps);
  MarkMajorSteps(programme.steps);
  programme.dressing = OrderDressing(problem, programme.needs);
  // A picture that may hang anywhere looks better placed once all the furniture stands.
  std::ranges::copy_if(
      programme.dressing, std::back_inserter(programme.early_dressing), [&](int i) {
        const auto is_placing = [&](const Link& link) {
          return link.Directs() || (link.asked && link.object >= 0);
        };
        const Piece& piece = problem.pieces[i];
        const bool needs_bare_wall = piece.support == kWall && piece.size.height > kTallHanging;
        return piece.asked && (needs_bare_wall || problem.FindLink(i, is_placing) != nullptr);
      });
  return programme;
}

}  // namespace diorama::placer
