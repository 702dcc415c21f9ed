#include "pipeline/editing/inventory.h"

#include <map>
#include <set>
#include <tuple>

#include "common/facts/relation_words.h"
#include "common/request_source.h"
#include "common/status.h"
#include "common/words.h"
#include "pipeline/editing/scene_index.h"
#include "pipeline/model_fitting.h"
#include "pipeline/request_limits.h"
#include "pipeline/room_scene.h"
#include "pipeline/versions.h"

namespace diorama::pipeline::editing {
namespace {

absl::StatusOr<v1::LookUpThingsReply> LookUp(const std::vector<std::string>& names,
                                             const v1::Scene& scene, Stages& stages) {
  v1::LookUpThingsRequest request;
  request.mutable_names()->Add(names.begin(), names.end());
  request.set_place(scene.place().name());
  return stages.LookUpThings(std::move(request)).get();
}

void AddWishes(const v1::Scene& scene, v1::RelateRequest& request) {
  std::map<std::string, std::string> categories;
  for (const absl::string_view part : facts::kShellParts) categories.emplace(part, part);
  for (const v1::Placement& thing : scene.placements()) categories[thing.id()] = thing.category();
  std::set<std::tuple<std::string, std::string, std::string>> seen;
  for (const auto* relations : {&scene.kept(), &scene.dropped()}) {
    for (const v1::Relation& relation : *relations) {
      const auto subject = categories.find(relation.subject());
      const auto object = categories.find(relation.object());
      // Only the crowd's labels, and `faces`, say anything of kinds.
      if (relation.source() != kRequestSource || !facts::ParseLabel(relation.label()) ||
          subject == categories.end() || object == categories.end() ||
          !seen.emplace(subject->second, relation.label(), object->second).second) {
        continue;
      }
      v1::Relation& wish = *request.add_wished() = relation;
      wish.set_subject(subject->second);
      wish.set_object(object->second);
    }
  }
}

}  // namespace

absl::StatusOr<v1::Thing> AdmitThing(const std::string& words, Stages& stages, v1::Scene& scene) {
  if (NameKey(words).empty() || words.size() > kMaxNameBytes) {
    return Invalid("category needs a word, like \"floor lamp\", and at most ", kMaxNameBytes,
                   " bytes");
  }
  ASSIGN_OR_RETURN(const v1::LookUpThingsReply reply, LookUp({words}, scene, stages));
  const v1::LookUpThingsReply::Meaning& meaning = reply.meanings().at(0);
  if (!meaning.has_thing()) return Invalid(meaning.refusal());
  v1::Thing kind = meaning.thing();
  if (FindProvenance(scene, kind.name()) == nullptr) {
    kind.set_source("edit");
    kind.set_reason("it was added in an edit");
    kind.set_likelihood(1);
    *scene.add_things() = ProvenanceOf(kind);
  }
  return kind;
}

absl::StatusOr<std::vector<v1::Thing>> DescribeThings(const v1::Scene& scene, Stages& stages) {
  std::vector<std::string> categories;
  for (const v1::Placement& thing : scene.placements()) AddName(categories, thing.category());
  ASSIGN_OR_RETURN(const v1::LookUpThingsReply reply, LookUp(categories, scene, stages));
  std::vector<v1::Thing> things;
  for (const std::string& category : categories) {
    const v1::Thing& meant = reply.meanings().at(static_cast<int>(things.size())).thing();
    things.push_back(meant.name() == category ? meant : v1::Thing());
    things.back().set_name(category);
  }
  return things;
}

absl::StatusOr<std::vector<v1::Relation>> RelateThings(const std::vector<v1::Thing>& things,
                                                       const v1::Scene& scene,
                                                       const v1::Versions& versions,
                                                       Stages& stages) {
  v1::RelateRequest request;
  *request.mutable_place() = scene.place();
  request.mutable_things()->Add(things.begin(), things.end());
  request.set_crowd_version(CrowdVersionOf(versions));
  AddWishes(scene, request);
  ASSIGN_OR_RETURN(const v1::RelateReply reply, stages.Relate(std::move(request)).get());
  return std::vector(reply.relations().begin(), reply.relations().end());
}

absl::Status DressNewcomers(const std::vector<v1::Thing>& things, const v1::ModelFilter& filter,
                            Stages& stages, v1::Scene& scene) {
  std::map<std::string, v1::Model> models;
  for (const v1::Placement& thing : scene.placements()) {
    if (const v1::Model* model = FindModel(scene, thing.model())) {
      models.try_emplace(thing.category(), *model);
    }
  }
  v1::ChooseModelsRequest request;
  for (const v1::Thing& thing : things) {
    if (!models.contains(thing.name())) *request.add_things() = thing;
  }
  if (!request.things().empty()) {
    request.set_seed(scene.seed());
    *request.mutable_styles() = scene.place().styles();
    *request.mutable_place() = scene.place();
    *request.mutable_filter() = filter;
    ASSIGN_OR_RETURN(const v1::ChooseModelsReply chosen, ChooseForEach(request, stages));
    for (const v1::ModelChoice& choice : chosen.choices())
      models[choice.thing()] = choice.models(0);
  }
  for (v1::Placement& thing : *scene.mutable_placements()) {
    if (!thing.model().empty()) continue;
    const auto model = models.find(thing.category());
    if (model == models.end()) return absl::InternalError("assets has no model for " + thing.id());
    Dress(scene, thing, model->second);
  }
  return absl::OkStatus();
}

}  // namespace diorama::pipeline::editing
