#include <algorithm>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/facts/relation_words.h"
#include "common/space/lie.h"
#include "common/space/profile.h"
#include "common/status.h"
#include "common/words.h"
#include "pipeline/editing/placing.h"

namespace diorama::pipeline::editing {
namespace {

constexpr size_t kMostHosts = 6;
constexpr size_t kMostFailures = 3;
constexpr int kMostTried = 200;
constexpr int kRestarts = 16;          // Enough for one thing on one support.
constexpr double kHighestReach = 1.9;  // In metres.

using Names = std::vector<std::string>;

// What it rested on, and the categories and parts of the room that the rules put it on.
Names UsualSupports(const v1::Placement& thing, const Placing& placing) {
  Names usual;
  if (!thing.support().empty()) usual.push_back(thing.support());
  for (const v1::Relation& rule : placing.rules) {
    if (rule.subject() == thing.category() && rule.label() == NameOf(facts::Label::kOnTop)) {
      AddName(usual, rule.object());
    }
  }
  return usual;
}

// Furniture with a surface to spare: the usual, then what has things on it, then the emptiest.
Names HostsFor(const v1::Placement& thing, const Names& usual, const v1::Scene& scene) {
  const v1::Size& size = thing.size();
  std::vector<std::tuple<bool, bool, double, std::string>> ranked;
  for (const v1::Placement& host : scene.placements()) {
    const bool is_usual = HasName(usual, host.id()) || HasName(usual, host.category());
    if (!is_usual && host.support() != "floor" && host.support() != "wall") continue;
    if (!LieOf(host).is_upright()) continue;
    double area = 0;
    for (const v1::Surface& top : FindModel(scene, host.model())->surfaces()) {
      if (IsSupport(top) && (top.headroom() == 0 || top.headroom() > size.height()) &&
          std::min(top.width(), top.depth()) >= std::min(size.width(), size.depth()) &&
          std::max(top.width(), top.depth()) >= std::max(size.width(), size.depth()) &&
          (is_usual || host.position().y() + top.height() <= kHighestReach)) {
        area += top.width() * top.depth();
      }
    }
    bool is_used = false;
    for (const v1::Placement& guest : scene.placements()) {
      if (guest.support() != host.id()) continue;
      is_used = true;
      area -= guest.size().width() * guest.size().depth();
    }
    if (area >= size.width() * size.depth()) {
      ranked.emplace_back(!is_usual, !is_used, -area, host.id());
    }
  }
  std::ranges::sort(ranked);
  Names hosts;
  for (size_t i = 0; i < std::min(ranked.size(), kMostHosts); ++i) {
    hosts.push_back(std::get<std::string>(ranked[i]));
  }
  return hosts;
}

// Best first. What hangs goes on hanging, and furniture is not stacked.
Names SupportsFor(const v1::Placement& thing, const Placing& placing, const v1::Scene& scene) {
  const Names usual = UsualSupports(thing, placing);
  const auto is_hung = [](const std::string& name) { return name == "wall" || name == "ceiling"; };
  const v1::Provenance* kind = FindProvenance(scene, thing.category());
  const bool is_raised = kind != nullptr && kind->traits().raised();
  const bool only_hangs = !usual.empty() && std::ranges::all_of(usual, is_hung);
  const bool is_set_on_things = std::ranges::any_of(
      usual, [&](const std::string& name) { return !is_hung(name) && name != "floor"; });
  Names supports;
  if (is_set_on_things || (is_raised && !only_hangs)) supports = HostsFor(thing, usual, scene);
  std::ranges::copy_if(usual, std::back_inserter(supports), is_hung);
  // An addition has had no support yet. It may go on the floor, from where it can be moved.
  if (!only_hangs && (!is_raised || thing.support().empty() || thing.support() == "floor")) {
    supports.emplace_back("floor");
  }
  return supports;
}

// Puts `thing`, which the scene lists as unplaced, on `support` if the placer finds room there.
absl::StatusOr<bool> TryOn(const std::string& support, const v1::Placement& thing,
                           const v1::Model& model, Stages& stages, v1::Scene& scene) {
  v1::Scene trial = scene;
  trial.mutable_unplaced()->erase(
      std::ranges::find(trial.unplaced(), thing.id(), &v1::Unplaced::id));
  Dress(trial, *trial.add_placements() = thing, model);
  // The placer goes by a thing's first on_top relation, and the kept ones come first.
  v1::Relation& resting = *trial.add_kept();
  const auto stated = std::ranges::find_if(trial.dropped(), [&](const v1::Relation& relation) {
    return relation.subject() == thing.id() && relation.label() == NameOf(facts::Label::kOnTop) &&
           relation.object() == support;
  });
  if (stated != trial.dropped().end()) {
    resting = *stated;
    trial.mutable_dropped()->erase(stated);
  } else {
    resting.set_subject(thing.id());
    resting.set_label(NameOf(facts::Label::kOnTop));
    resting.set_object(support);
    resting.set_source("edit");
  }
  // A plant will do in the middle of the floor, but a counter only if it has just been asked for.
  const bool insists = thing.support().empty() || !thing.has_front();
  RETURN_IF_ERROR(PlaceAgain({{thing.id()}, scene.seed(), {}, kRestarts, insists}, stages, trial));
  if (FindPlacement(trial, thing.id()) == nullptr) return false;
  scene = std::move(trial);
  return true;
}

std::string WhyNot(const v1::Placement& thing, const Names& tried, const v1::Room& room) {
  const v1::Size& size = thing.size();
  if (size.height() > room.height()) {
    return absl::StrFormat("it is %.2f m high, and the ceiling %.2f m", size.height(),
                           room.height());
  }
  std::string lack = "no surface has room for it";
  for (const char* part : {"ceiling", "wall", "floor"}) {
    if (HasName(tried, part))
      lack = absl::StrCat("no free ", part, " that suits it is large enough");
  }
  return absl::StrFormat("it is %.2f by %.2f m, and %s", size.width(),
                         HasName(tried, "wall") ? size.height() : size.depth(), lack);
}

}  // namespace

absl::StatusOr<std::vector<v1::Unplaced>> PlaceAnywhere(const Placing& placing, const Ids& optional,
                                                        Stages& stages, v1::Scene& scene) {
  const v1::Scene before = scene;
  RETURN_IF_ERROR(PlaceAgain(placing, stages, scene));
  std::vector<v1::Placement> missing;
  for (const v1::Placement& thing : before.placements()) {
    if (!optional.contains(thing.id()) && FindPlacement(scene, thing.id()) == nullptr) {
      missing.push_back(thing);
    }
  }
  // Hosts come before their loads.
  std::ranges::stable_sort(missing, {}, [](const v1::Placement& thing) {
    return std::pair(thing.position().y(), -VolumeOf(thing));
  });

  std::vector<v1::Unplaced> failures;
  for (int tried = 0; const v1::Placement& thing : missing) {
    if (failures.size() == kMostFailures) break;
    if (!failures.empty() && WithLoad(before, IdsOf(failures)).contains(thing.id())) continue;
    const Names supports = SupportsFor(thing, placing, scene);
    bool is_placed = false;
    for (size_t i = 0; i < supports.size() && !is_placed && tried++ < kMostTried; ++i) {
      ASSIGN_OR_RETURN(is_placed,
                       TryOn(supports[i], thing, *FindModel(before, thing.model()), stages, scene));
    }
    if (is_placed) continue;
    failures.emplace_back().set_id(thing.id());
    failures.back().set_reason(tried > kMostTried ? "too many things need a new place at once"
                                                  : WhyNot(thing, supports, scene.room()));
  }
  return failures;
}

}  // namespace diorama::pipeline::editing
