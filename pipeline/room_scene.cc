#include "pipeline/room_scene.h"

#include <map>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "common/facts/relation_words.h"
#include "common/request_source.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "pipeline/model_fitting.h"

namespace diorama::pipeline {
namespace {

constexpr char kCure[] = "; try another seed or a larger room";

void NoteThing(const v1::WantedThing& wanted, const v1::Scene& scene,
               std::vector<std::string>& notes) {
  if (wanted.name() == "window") {
    if (const int windows = scene.room().windows_size(); windows != wanted.count()) {
      notes.push_back(absl::StrCat("the number of windows is ", windows, ", not ", wanted.count(),
                                   "; to set it, give your own room"));
    }
    return;
  }
  const auto placed =
      std::ranges::count(scene.placements(), wanted.name(), &v1::Placement::category);
  const auto unplaced =
      std::ranges::count(scene.unplaced(), wanted.name(), &v1::Unplaced::category);
  if (unplaced == 0 || (placed > 0 && wanted.count() == 0)) return;
  notes.push_back(absl::StrCat("there is room for ", placed, " of the ", placed + unplaced, " ",
                               Quoted(wanted.name()), " that you asked for", kCure));
}

// "left of bed", "in a corner of the room", "next to north wall".
std::string InWords(const v1::Relation& relation, const std::string& object) {
  const facts::Label label = facts::ParseAnyLabel(relation.label()).value_or(facts::Label::kNextTo);
  const bool is_of_room = label > facts::Label::kFaces && relation.object() == "floor";
  return absl::StrCat(facts::WordsOf(label).phrase, " ", relation.wall(),
                      relation.has_wall() ? " " : "", is_of_room ? "the room" : object);
}

// A note for each wish or prop that the layout falls short of.
std::vector<std::string> UnmetWishes(const v1::SpaceBrief& space, const v1::Scene& scene) {
  const v1::Wishes& wishes = space.wishes();
  std::vector<std::string> notes;
  for (const v1::WantedThing& wanted : wishes.with()) NoteThing(wanted, scene, notes);
  for (const v1::Unplaced& unplaced : scene.unplaced()) {
    if (unplaced.has_prop())
      notes.push_back(absl::StrCat("there is no room for ", unplaced.prop().name(), kCure));
  }
  if (wishes.relations().empty() && space.relations().empty()) return notes;
  std::map<std::string, std::string> categories;
  for (const v1::Placement& placed : scene.placements())
    categories[placed.id()] = placed.category();
  for (const v1::Unplaced& unplaced : scene.unplaced())
    categories[unplaced.id()] = unplaced.category();
  for (const v1::Relation& dropped : scene.dropped()) {
    const bool placed =
        std::ranges::count(scene.placements(), dropped.subject(), &v1::Placement::id) > 0;
    if (dropped.source() != kRequestSource || !placed) continue;
    const auto object = categories.find(dropped.object());
    AddName(notes, absl::StrCat("could not keep the wish \"", categories[dropped.subject()], " ",
                                InWords(dropped, object == categories.end() ? dropped.object()
                                                                            : object->second),
                                "\"", kCure));
  }
  return notes;
}

// Lists the models that the placements name, with parametric ones built to the placer's measure.
absl::Status AddModels(const Problem& problem, bool is_open, Stages& stages, v1::Scene& scene) {
  absl::flat_hash_map<std::string_view, const v1::Model*> offered;
  for (const v1::Kind& kind : problem.request.kinds()) {
    for (const v1::Model& model : kind.models()) offered.try_emplace(model.hash(), &model);
  }
  for (const v1::Model& model : problem.own_models) offered.try_emplace(model.hash(), &model);

  std::vector<Fitting> fittings;
  fittings.reserve(scene.placements_size());
  for (const v1::Placement& placement : scene.placements()) {
    const auto found = offered.find(placement.model());
    if (found == offered.end()) {
      return absl::InternalError("the placer gave " + placement.id() + " an unknown model");
    }
    const v1::Model& model = *found->second;
    // Trees and rocks are scaled, since no two are of one size.
    const bool refits = model.parametric() && !is_open;
    fittings.push_back({&model, refits ? placement.size() : model.size()});
  }
  return FitPlacements(fittings, stages, scene);
}

}  // namespace

v1::Provenance ProvenanceOf(const v1::Thing& thing) {
  v1::Provenance why;
  why.set_category(thing.name());
  why.set_source(thing.source());
  why.set_reason(thing.reason());
  why.set_likelihood(thing.likelihood());
  *why.mutable_traits() = thing.traits();
  for (const v1::Amount& amount : thing.amounts()) {
    if (amount.per().empty() && amount.per_square_metre() > 0) why.set_grows(true);
  }
  return why;
}

absl::StatusOr<v1::Scene> RoomScene(const v1::SpaceBrief& space, const Problem& problem,
                                    v1::Layout layout, Stages& stages) {
  v1::Scene scene;
  *scene.mutable_place() = problem.request.place();
  scene.mutable_room()->Swap(layout.mutable_room());
  scene.mutable_placements()->Swap(layout.mutable_placements());
  scene.mutable_unplaced()->Swap(layout.mutable_unplaced());
  scene.mutable_kept()->Swap(layout.mutable_kept());
  scene.mutable_dropped()->Swap(layout.mutable_dropped());
  scene.set_incompleteness(layout.incompleteness());
  scene.set_cost(layout.cost());
  for (const v1::Object& object : space.objects()) {
    if (object.has_pinned()) scene.add_pinned(object.id());
  }
  RETURN_IF_ERROR(AddModels(problem, space.open(), stages, scene));

  *scene.mutable_notes() = space.notes();
  for (const std::string& note : problem.notes) scene.add_notes(note);
  for (const std::string& note : UnmetWishes(space, scene)) scene.add_notes(note);
  *scene.mutable_ignored_words() = space.ignored_words();
  if (problem.kit) *scene.mutable_kit() = *problem.kit;
  *scene.mutable_crowd() = problem.crowd;
  *scene.mutable_credits() = space.credits();
  for (const v1::Kind& kind : problem.request.kinds())
    *scene.add_things() = ProvenanceOf(kind.thing());
  return scene;
}

}  // namespace diorama::pipeline
