#include "services/gateway/heartesp/rearrangement.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "common/facts/relation_words.h"
#include "common/words.h"

namespace diorama::gateway {
namespace {

using facts::Label;

constexpr double kNoticedMove = 0.1;  // Metres.

Label LabelIn(const std::string& name) {
  return facts::ParseLabel(name).value_or(Label::kNoRelation);
}

bool IsOwnAnswer(const v1::GameView::Round& round) {
  return !round.your_label().empty() && !round.stood_in();
}

// "a under b" is kept as "b on_top a" or "b above a", and so on.
bool Says(Label label, Label answer, bool reversed) {
  if (!reversed) return label == answer;
  if (answer == Label::kUnder) return label == Label::kOnTop || label == Label::kAbove;
  if (answer == Label::kAbove || answer == Label::kOnTop) return label == Label::kUnder;
  if (answer == Label::kBehind) return label == Label::kInFrontOf;
  if (answer == Label::kInFrontOf) return label == Label::kBehind;
  return label == answer;
}

// Whether resting on `object`, or being fixed to it, is what `answer` means. It does in more ways
// for a part of the room: a picture that hangs on the wall is next to it.
bool IsMetByResting(Label answer, const std::string& object) {
  if (object == "wall" || object == "ceiling") return answer != Label::kFarFrom;
  return answer == Label::kOnTop || answer == Label::kNextTo || answer == Label::kAbove;
}

bool IsKept(const v1::GameView::Round& round, const v1::Scene& scene) {
  std::map<std::string, std::string> kinds;  // By id.
  for (const absl::string_view part : facts::kShellParts) kinds.emplace(part, part);
  for (const v1::Placement& placed : scene.placements()) kinds[placed.id()] = placed.category();
  const bool rests_so = std::ranges::any_of(scene.placements(), [&](const v1::Placement& placed) {
    return placed.category() == round.subject() && kinds[placed.support()] == round.object();
  });
  if (rests_so && IsMetByResting(LabelIn(round.your_label()), round.object())) return true;
  return std::ranges::any_of(scene.kept(), [&](const v1::Relation& kept) {
    const std::string& subject = kinds[kept.subject()];
    const std::string& object = kinds[kept.object()];
    const bool reversed = subject == round.object() && object == round.subject();
    return (reversed || (subject == round.subject() && object == round.object())) &&
           Says(LabelIn(kept.label()), LabelIn(round.your_label()), reversed);
  });
}

bool StandsIn(const v1::Scene& scene, const v1::Placement& placed) {
  return std::ranges::any_of(scene.placements(), [&](const v1::Placement& other) {
    const v1::Position& a = placed.position();
    const v1::Position& b = other.position();
    return other.category() == placed.category() &&
           std::hypot(a.x() - b.x(), a.y() - b.y(), a.z() - b.z()) < kNoticedMove;
  });
}

}  // namespace

v1::SceneRequest RoomOf(const v1::GameView& game) {
  v1::SceneRequest request;
  request.set_prompt(game.place());
  request.set_extent(v1::Brief::ROOM);
  request.set_seed(game.seed());
  for (const std::string& thing : game.things()) {
    if (!HasName(facts::kShellParts, thing)) request.mutable_wishes()->add_with()->set_name(thing);
  }
  return request;
}

v1::SceneRequest WithAnswers(const v1::GameView& game, v1::SceneRequest request) {
  for (const v1::GameView::Round& round : game.rounds()) {
    if (!IsOwnAnswer(round)) continue;
    v1::Relation& answer = *request.add_answers();
    answer.set_subject(round.subject());
    answer.set_label(round.your_label());
    answer.set_object(round.object());
  }
  return request;
}

bool AsksForChange(const v1::GameView& game, const v1::Scene& scene) {
  return std::ranges::any_of(game.rounds(), [&](const v1::GameView::Round& round) {
    if (!IsOwnAnswer(round)) return false;
    if (LabelIn(round.your_label()) != Label::kNoRelation) return !IsKept(round, scene);
    return std::ranges::any_of(facts::kRelations, [&](const facts::RelationWords& words) {
      v1::GameView::Round related = round;
      related.set_your_label(words.name);
      return IsKept(related, scene);
    });
  });
}

v1::RearrangedRoom Compare(const v1::GameView& game, const v1::Scene& before,
                           const v1::Scene& after) {
  v1::RearrangedRoom room;
  for (const v1::GameView::Round& round : game.rounds()) {
    if (!IsOwnAnswer(round) || LabelIn(round.your_label()) == Label::kNoRelation) continue;
    v1::RearrangedRoom::Answer& answer = *room.add_answers();
    answer.set_subject(round.subject());
    answer.set_label(round.your_label());
    answer.set_object(round.object());
    answer.set_kept(IsKept(round, after));
  }
  room.set_moved(std::ranges::count_if(
      after.placements(), [&](const v1::Placement& placed) { return !StandsIn(before, placed); }));
  return room;
}

}  // namespace diorama::gateway
