#include "tests/support/crowd/world.h"

#include <algorithm>
#include <utility>

#include "pipeline/brief.h"
#include "pipeline/pipeline.h"
#include "pipeline/problem.h"
#include "pipeline/versions.h"
#include "services/relations/handler.h"
#include "services/relations/overrule.h"
#include "services/relations/record/topics.h"
#include "tests/support/crowd/holds.h"

namespace diorama::relations {
namespace {

// The real services, with other relations.
class StagesWith final : public pipeline::Stages {
 public:
  StagesWith(const Handler& relations, Stages& rest) : relations_(relations), rest_(rest) {}

  Pending<v1::RelateReply> Relate(v1::RelateRequest request) override {
    return std::async(std::launch::deferred, &Handler::Relate, &relations_, std::move(request));
  }
  Pending<v1::ExpandReply> Expand(v1::ExpandRequest r) override { return rest_.Expand(r); }
  Pending<v1::ChooseModelsReply> ChooseModels(v1::ChooseModelsRequest r) override {
    return rest_.ChooseModels(r);
  }
  Pending<v1::BuildModelsReply> BuildModels(v1::BuildModelsRequest r) override {
    return rest_.BuildModels(r);
  }
  Pending<v1::Layout> Place(v1::PlaceRequest r) override { return rest_.Place(r); }
  Pending<v1::RenderReply> Render(v1::RenderRequest r) override { return rest_.Render(r); }
  int PlacementShares(int /*restarts*/) override { return 1; }

 private:
  const Handler& relations_;
  Stages& rest_;
};

v1::SceneRequest RequestFor(const std::string& place) {
  v1::SceneRequest request;
  request.set_prompt(place);
  request.set_seed(1);
  return request;
}

}  // namespace

World::World(const std::vector<std::string>& places) {
  for (const std::string& place : places) {
    const v1::SceneRequest request = RequestFor(place);
    Room& room = rooms_.emplace_back();
    room.scene = pipeline::GenerateScene(request, {}, services_).value();
    room.place = room.scene.place().name();
    const v1::Brief brief = pipeline::WriteBrief(request, services_).value();
    for (const v1::Thing& thing : brief.spaces(0).things()) room.things.push_back(TopicOf(thing));
    const pipeline::Problem problem =
        pipeline::PoseProblem(request, {}, brief, 0, services_).value();
    for (const v1::Relation& asked : problem.request.relations()) {
      const Relation truth{asked.subject(), asked.label(), asked.object()};
      if (IsAskable(truth) && Holds(room.scene, truth.subject, truth.label, truth.object)) {
        room.truths.try_emplace(PairOf(truth.subject, truth.object), truth);
      }
    }
  }
}

Claim World::Known(const Room& room, const std::string& subject, const std::string& object) {
  Claim claim{subject, Answer::kNoRelation, object};
  if (const auto truth = room.truths.find(claim.pair()); truth != room.truths.end()) {
    const Claim told = ClaimOf(truth->second);
    claim.answer = NearestWithLabel(told.subject == subject ? told.answer : Reversed(told.answer));
  } else if (object == "floor" && Holds(room.scene, subject, "on_top", object)) {
    claim.answer = Answer::kOnTop;
  }
  return claim;
}

double World::Score(const Handler& relations, const std::string& crowd_version) {
  StagesWith stages(relations, services_);
  const v1::Versions versions = pipeline::WithCrowdVersion({}, crowd_version);
  double held = 0;
  double all = 0;
  for (const Room& room : rooms_) {
    const v1::Scene scene =
        pipeline::GenerateScene(RequestFor(room.place), versions, stages).value();
    for (const auto& [pair, truth] : room.truths) {
      held += Holds(scene, truth.subject, truth.label, truth.object) ? 1 : 0;
      ++all;
    }
  }
  return held / all;
}

}  // namespace diorama::relations
