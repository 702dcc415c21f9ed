#include "tests/support/crowd/world.h"

#include <algorithm>
#include <utility>

#include "pipeline/brief.h"
#include "pipeline/pipeline.h"
#include "pipeline/problem.h"
#include "pipeline/versions.h"
#include "services/relations/handler.h"
#include "services/relations/overrule.h"
#include "services/relations/questions/topics.h"
#include "tests/support/crowd/holds.h"

namespace diorama::relations {
namespace {

// The real services, with other relations.
class StagesWith final : public pipeline::Stages {
 public:
  StagesWith(const Handler& relations, Stages& rest) : relations_(relations), rest_(rest) {}

  Wait Start(const char* service, const char* method, std::shared_ptr<const Message> request,
             std::shared_ptr<Message> reply) override {
    if (std::string_view(method) != "Relate") return rest_.Start(service, method, request, reply);
    return [this, request, reply]() -> absl::Status {
      ASSIGN_OR_RETURN(static_cast<v1::RelateReply&>(*reply),
                       relations_.Relate(static_cast<const v1::RelateRequest&>(*request)));
      return absl::OkStatus();
    };
  }
  int PlacementShares(int /*restarts*/) override { return 1; }
  int SpacesAtOnce() override { return 1; }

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
      const Relation truth{{asked.subject(), *facts::ParseLabel(asked.label()), asked.object()}};
      if (IsAskable(truth) && Holds(room.scene, truth.subject, NameOf(truth.label), truth.object)) {
        room.truths.try_emplace(truth.pair(), truth);
      }
    }
  }
}

Claim World::Known(const Room& room, const std::string& subject, const std::string& object) {
  Claim claim{subject, Label::kNoRelation, object};
  if (const auto truth = room.truths.find(claim.pair()); truth != room.truths.end()) {
    const Claim& told = truth->second;
    claim.label = NearestCrowdLabel(told.subject == subject ? told.label : Reversed(told.label));
  } else if (object == "floor" && Holds(room.scene, subject, NameOf(Label::kOnTop), object)) {
    claim.label = Label::kOnTop;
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
      held += Holds(scene, truth.subject, NameOf(truth.label), truth.object) ? 1 : 0;
      ++all;
    }
  }
  return held / all;
}

}  // namespace diorama::relations
