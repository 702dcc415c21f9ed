#include "services/placer/condition/condition.h"

#include <array>

#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "services/placer/condition/passes.h"
#include "services/placer/messages/messages.h"

namespace diorama::placer {
namespace {

constexpr auto kConditions = std::to_array<Condition>({
    {.name = "lived-in", .askew = 1, .pulled = 0.28},
    {.name = "new"},
    {.name = "messy", .askew = 2, .pulled = 0.7, .dragged = 0.5, .toppled = 0.05, .thrown = 0.55},
    {.name = "ransacked",
     .askew = 3,
     .pulled = 0.9,
     .dragged = 0.85,
     .toppled = 0.7,
     .thrown = 0.8,
     .fallen = 0.7,
     .broken = 0.12,
     .is_wrecked = true},
    {.name = "abandoned",
     .askew = 2.5,
     .pulled = 0.8,
     .dragged = 0.6,
     .toppled = 0.35,
     .thrown = 0.45,
     .fallen = 0.4,
     .broken = 0.3,
     .is_wrecked = true},
});

// Null for one of the caller's objects, or a box.
const v1::Model* ModelOf(const v1::PlaceRequest& request, const Problem& problem, int index) {
  const Piece& piece = problem.pieces[index];
  if (index < request.objects_size() || request.kinds(piece.kind).models().empty()) return nullptr;
  return &request.kinds(piece.kind).models(piece.model);
}

std::vector<Profile> ProfilesOf(const v1::PlaceRequest& request, const Problem& problem,
                                const Solution& solution) {
  std::vector<Profile> profiles(problem.pieces.size());
  for (int i = 0; i < std::ssize(profiles); ++i) {
    // One that was made to measure gets another model.
    if (!solution.placed[i] || solution.placed[i].body.size != problem.pieces[i].size) continue;
    if (const v1::Model* model = ModelOf(request, problem, i)) {
      profiles[i] = ProfileOf(model->surfaces());
    } else if (i < request.objects_size() && !request.objects(i).model().empty()) {
      profiles[i] = ProfileOf(request.objects(i).surfaces());
    }
  }
  return profiles;
}

// A broken model keeps its box, but not its surfaces or its profile.
bool MayBreak(const Shifter& things, int index) {
  constexpr Mm kLeast = 150;  // On anything smaller it would not show.
  const Piece& piece = things.piece(index);
  const Body& body = things[index].body;
  const int support = things[index].support;
  if (support == kCeiling || piece.IsRug() || piece.traits.fitted || !things.IsMovable(index) ||
      LongestSide(piece.size) < kLeast || !things.guests(index).empty()) {
    return false;
  }
  return std::ranges::all_of(things.Within(body.box), [&](int other) {
    return other == index || other == support || things.piece(other).IsRug() ||
           SharedArea(body, things[other].body) == 0;
  });
}

bool IsAlive(const v1::PlaceRequest& request, const Piece& piece) {
  return piece.kind >= 0 && HasName(request.kinds(piece.kind).thing().lineage(), "creature");
}

// What needs the most floor goes first, and what clutters the floor last.
void Disturb(const Condition& condition, Shifter& things) {
  const std::vector<int> tables = TablesOf(things);
  if (!condition.is_orderly()) SkewRugs(condition, things);
  ShiftTables(condition, tables, things);
  if (!condition.is_orderly()) Topple(condition, /*laden=*/false, things);
  things.Survey();
  ShiftSeats(condition, tables, things);
  TurnLoneFurniture(condition, tables, things);
  if (!condition.is_orderly()) {
    Drag(condition, things);
    Topple(condition, /*laden=*/true, things);
    TakeDownPictures(condition, things);
    Strew(condition, things);
  }
  ShiftSmallThings(condition, things);
}

}  // namespace

absl::StatusOr<Condition> FindCondition(const std::string& word) {
  for (const Condition& condition : kConditions) {
    if (word.empty() || word == condition.name) return condition;
  }
  return Invalid("place.direction.condition is ", Quoted(word),
                 "; it must be new, lived-in, messy, ransacked or abandoned");
}

v1::Layout WriteLayoutIn(const Condition& condition, const v1::PlaceRequest& request,
                         const Problem& problem, const Solution& solution) {
  Shifter things(problem, solution, ProfilesOf(request, problem, solution), condition.is_orderly(),
                 !condition.is_wrecked);
  for (int i = 0; i < things.size(); ++i) {
    if (IsAlive(request, things.piece(i))) things.Hold(i);
  }
  Disturb(condition, things);
  v1::Layout layout =
      WriteLayout(request, problem, {solution.score, solution.room, things.placed()});
  if (condition.is_orderly()) return layout;

  const v1::Layout upright = WriteLayout(request, problem, solution);
  for (int i = 0, written = 0; i < things.size(); ++i) {
    if (!things[i]) continue;
    v1::Placement& placement = *layout.mutable_placements(written);
    *placement.mutable_size() = upright.placements(written++).size();
    const Lie lie = things.lie(i);
    if (lie.pitch != 0) placement.set_pitch(90 * lie.pitch);
    if (lie.roll != 0) placement.set_roll(90 * lie.roll);
    if (!lie.is_upright()) placement.set_has_front(false);
    const v1::Model* model = ModelOf(request, problem, i);
    if (model != nullptr && model->parametric() &&
        DrawsFor(things, i, " break").Chance(condition.broken) && MayBreak(things, i)) {
      placement.mutable_attributes()->set_broken(true);
    }
  }
  return layout;
}

}  // namespace diorama::placer
