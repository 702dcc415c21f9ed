#include "pipeline/editing/placing.h"

#include <algorithm>
#include <map>
#include <set>

#include "common/facts/relation_words.h"
#include "common/layout_rank.h"
#include "common/request_source.h"
#include "common/space/lie.h"
#include "common/status.h"
#include "common/words.h"
#include "pipeline/brief.h"
#include "pipeline/model_fitting.h"
#include "pipeline/problem.h"

namespace diorama::pipeline::editing {
namespace {

// As the placer weighs its own instances: a place needs one of a thing more than it needs another.
constexpr double kUsualImportance = 0.5;
constexpr double kRepeatImportance = 0.8;

const v1::Provenance& KindOf(const v1::Scene& scene, const v1::Placement& placement) {
  const v1::Provenance* found = FindProvenance(scene, placement.category());
  return found != nullptr ? *found : v1::Provenance::default_instance();
}

void AddObjects(const v1::Scene& scene, const Placing& placing, v1::PlaceRequest& request) {
  const Ids& loose = placing.loose;
  const Ids present = IdsOf(scene.placements());
  Ids categories;
  std::map<std::string, double> importance_of;
  for (const v1::Placement& placement : scene.placements()) {
    const v1::Provenance& kind = KindOf(scene, placement);
    v1::Object& object = *request.add_objects() =
        ObjectFor(scene, placement, !loose.contains(placement.id()));

    const std::string& owner = placement.owner();
    const bool owned = present.contains(owner) || owner == "door" || owner == "window";
    object.mutable_instance()->set_owner(owned ? owner : "");
    object.mutable_instance()->set_grows(kind.grows() && !owned);

    const bool is_first = categories.insert(placement.category()).second;
    double importance = kind.likelihood() > 0 ? kind.likelihood() : kUsualImportance;
    if (!is_first) importance *= kRepeatImportance;
    if (importance_of.contains(owner)) importance = std::min(importance, importance_of[owner]);
    object.set_importance(importance_of[placement.id()] = importance);
    if (placing.insists && loose.contains(placement.id())) {
      object.set_importance(1);
      if (present.contains(owner)) object.mutable_instance()->clear_owner();
    }
    // A kind of which none are to be made, so that rules can name it and its objects keep company.
    if (is_first && !loose.empty()) {
      v1::Thing& thing = *request.add_kinds()->mutable_thing();
      thing.set_name(placement.category());
      *thing.mutable_size() = placement.size();
      *thing.mutable_traits() = object.traits();
    }
  }
}

// Returns the relations of unplaced things, of which the placer is not told.
std::vector<v1::Relation> AddRelations(const v1::Scene& scene, const Placing& placing,
                                       v1::PlaceRequest& request) {
  const Ids present = IdsOf(scene.placements());
  const Ids unplaced = IdsOf(scene.unplaced());
  std::vector<v1::Relation> set_aside;
  // What was asked of one thing stays with it, and needs no rule for its kind.
  std::set<std::pair<std::string, std::string>> restated;
  for (const auto* relations : {&scene.kept(), &scene.dropped()}) {
    for (const v1::Relation& relation : *relations) {
      const std::string& subject = relation.subject();
      const std::string& object = relation.object();
      const bool is_asked = relation.source() == kRequestSource;
      if (!placing.rules.empty() && placing.loose.contains(subject) && !is_asked &&
          relation.source() != kStorySource)
        continue;
      const bool has_object = present.contains(object) || HasName(facts::kShellParts, object);
      if (present.contains(subject) && has_object) {
        *request.add_relations() = relation;
        if (is_asked && placing.loose.contains(subject)) {
          restated.emplace(
              std::ranges::find(scene.placements(), subject, &v1::Placement::id)->category(),
              relation.label());
        }
      } else if ((present.contains(subject) || unplaced.contains(subject)) &&
                 (has_object || unplaced.contains(object))) {
        set_aside.push_back(relation);
      }
    }
  }
  for (const v1::Relation& rule : placing.rules) {
    if (rule.source() != kRequestSource || !restated.contains({rule.subject(), rule.label()})) {
      *request.add_relations() = rule;
    }
  }
  return set_aside;
}

// What was not loose stays exactly as it was. Models that were made to measure are built.
absl::Status TakePlacements(const Ids& loose, v1::Layout& layout, Stages& stages,
                            v1::Scene& scene) {
  std::vector<Fitting> fittings;
  for (v1::Placement& placement : *layout.mutable_placements()) {
    const v1::Placement& before = *FindPlacement(scene, placement.id());
    if (!loose.contains(placement.id())) placement = before;
    const v1::Model* model = FindModel(scene, before.model());
    const bool refits = model->parametric() && loose.contains(placement.id());
    fittings.push_back({model, refits ? placement.size() : model->size()});
  }
  scene.mutable_placements()->Swap(layout.mutable_placements());
  return FitPlacements(fittings, stages, scene);
}

}  // namespace

v1::Object ObjectFor(const v1::Scene& scene, const v1::Placement& placement, bool pinned) {
  const v1::Model& model = *FindModel(scene, placement.model());
  const v1::Provenance& kind = KindOf(scene, placement);
  v1::Object object;
  object.set_id(placement.id());
  object.set_category(placement.category());
  object.set_model(placement.model());
  if (placement.has_prop()) *object.mutable_prop() = placement.prop();
  if (placement.has_attributes()) *object.mutable_attributes() = placement.attributes();
  *object.mutable_size() = placement.size();
  *object.mutable_surfaces() = model.surfaces();
  *object.mutable_traits() = kind.traits();
  if (placement.has_attributes()) *object.mutable_attributes() = placement.attributes();
  const bool lies = !LieOf(placement).is_upright();
  if (pinned || !lies) object.mutable_traits()->set_has_front(placement.has_front());
  if (pinned && lies) {
    WriteSize(LyingBodyOf(placement).size, *object.mutable_size());
    object.clear_surfaces();
  }
  object.mutable_traits()->set_fitted(kind.traits().fitted() && model.parametric());
  if (pinned) {
    *object.mutable_pinned()->mutable_position() = placement.position();
    object.mutable_pinned()->set_yaw(placement.yaw());
  }
  return object;
}

double UnplacedPenalty(const v1::Scene& scene) {
  return scene.unplaced().empty() ? 0
                                  : std::max(scene.incompleteness() - scene.dropped_size(), 0.0);
}

absl::Status PlaceAgain(const Placing& placing, Stages& stages, v1::Scene& scene) {
  v1::PlaceRequest request;
  *request.mutable_room() = scene.room();
  // A room that is entered by its stairs alone gets no door.
  if (scene.room().doors().empty()) request.mutable_place()->mutable_architecture()->set_doors(0);
  const std::string& condition = scene.place().direction().condition();
  if (placing.takes_condition || condition == "new") {
    request.mutable_place()->mutable_direction()->set_condition(condition);
  }
  request.set_seed(placing.seed);
  // An edit fails if one thing is left out, which the quicker search accepts of small usual ones.
  const int restarts = placing.restarts > 0 ? placing.restarts : kDefaultRestarts;
  request.set_restarts(placing.loose.empty() ? 1 : restarts);
  AddObjects(scene, placing, request);
  const std::vector<v1::Relation> set_aside = AddRelations(scene, placing, request);
  ASSIGN_OR_RETURN(v1::Layout layout, PlaceInShares(request, stages));
  RETURN_IF_ERROR(TakePlacements(placing.loose, layout, stages, scene));

  scene.set_incompleteness(layout.incompleteness() + UnplacedPenalty(scene) +
                           static_cast<double>(set_aside.size()));
  scene.set_cost(layout.cost());
  scene.mutable_unplaced()->MergeFrom(layout.unplaced());
  scene.mutable_kept()->Swap(layout.mutable_kept());
  scene.mutable_dropped()->Swap(layout.mutable_dropped());
  scene.mutable_dropped()->Add(set_aside.begin(), set_aside.end());
  return absl::OkStatus();
}

}  // namespace diorama::pipeline::editing
