#include "pipeline/pipeline.h"

#include <algorithm>
#include <limits>
#include <mutex>

#include "embedded/embedded_services.h"
#include "gtest/gtest.h"
#include "pipeline/request_limits.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::pipeline {
namespace {

using testing::ElementsAre;

// The real services, with a chosen number of placement shares.
class SharedStages final : public Stages {
 public:
  SharedStages(Stages& real, int shares) : real_(real), shares_(shares) {}

  Wait Start(const char* service, const char* method, std::shared_ptr<const Message> request,
             std::shared_ptr<Message> reply) override {
    if (const auto* place = dynamic_cast<const v1::PlaceRequest*>(request.get())) {
      const std::lock_guard lock(mutex_);
      ranges.emplace_back(place->first_restart(), place->restarts());
    }
    return real_.Start(service, method, request, reply);
  }
  int SpacesAtOnce() override { return shares_; }
  int PlacementShares(int /*restarts*/) override { return shares_; }

  std::vector<std::pair<int, int>> ranges;

 private:
  Stages& real_;
  int shares_;
  std::mutex mutex_;
};

class Pipeline : public testing::Test {
 protected:
  Pipeline() { request_.set_prompt("prison cell"); }

  v1::Scene Generate(Stages& stages, const OnStep& on_step = {}) {
    const absl::StatusOr<v1::Scene> scene = GenerateScene(request_, {}, stages, on_step);
    EXPECT_THAT(scene, IsOk());
    return scene.value_or(v1::Scene());
  }

  ScratchFolder home_;
  embedded::EmbeddedServices services_{home_.AsHome()};
  v1::SceneRequest request_;
};

TEST_F(Pipeline, SharesOfRestartsReduceToTheSceneOfOnePlacer) {
  request_.set_restarts(10);
  SharedStages three(services_, 3);
  SharedStages too_many(services_, 99);
  const std::string alone = Generate(services_).DebugString();
  EXPECT_EQ(Generate(three).DebugString(), alone);
  EXPECT_EQ(Generate(too_many).DebugString(), alone);
  EXPECT_THAT(three.ranges, ElementsAre(std::pair(0, 3), std::pair(3, 3), std::pair(6, 4)));
  EXPECT_EQ(too_many.ranges.size(), 10);
}

TEST_F(Pipeline, SharesOfAStorysRestartsReduceToTheSameWorld) {
  request_.clear_prompt();
  request_.mutable_story()->set_domain(
      "(define (domain d) (:predicates (at ?a ?b) (connected ?a ?b)))");
  request_.mutable_story()->set_problem(R"((define (problem p) (:domain d)
      (:objects study woods sword1 sword2 sword3 sword4 sword5 sword6 key)
      (:init (connected study woods) (at sword1 study) (at sword2 study) (at sword3 study)
             (at sword4 study) (at sword5 study) (at sword6 study) (at key woods))
      (:goal (at key study))))");
  SharedStages three(services_, 3);
  const v1::Scene alone = Generate(services_);
  EXPECT_EQ(std::ranges::count(alone.placements(), true, &v1::Placement::has_prop), 7);
  EXPECT_EQ(Generate(three).DebugString(), alone.DebugString());
}

TEST_F(Pipeline, AnnouncesItsStepsInOrder) {
  std::vector<std::string> steps;
  const OnStep note = [&](Step step) { steps.emplace_back(NameOf(step)); };
  v1::RenderRequest render;
  *render.mutable_scene() = Generate(services_, note);
  render.set_glb(true);
  ASSERT_THAT(RenderScene(render, services_, note), IsOk());
  EXPECT_THAT(steps, ElementsAre("expand", "relations and assets", "place", "render"));
}

TEST_F(Pipeline, ACallersObjectGetsARealModelAtItsOwnSize) {
  request_.mutable_room()->set_width(6);
  request_.mutable_room()->set_depth(5);
  v1::Object& object = *request_.add_objects();
  object.set_id("Office_Chair_2");
  object.mutable_size()->set_width(0.7);
  object.mutable_size()->set_height(1.15);
  object.mutable_size()->set_depth(0.65);
  const v1::Scene scene = Generate(services_);

  ASSERT_EQ(std::ranges::count(scene.placements(), "office chair", &v1::Placement::category), 1);
  const auto placement = std::ranges::find(scene.placements(), object.id(), &v1::Placement::id);
  ASSERT_NE(placement, scene.placements().end());
  const auto model = std::ranges::find(scene.models(), placement->model(), &v1::Model::hash);
  ASSERT_NE(model, scene.models().end());
  EXPECT_FALSE(model->placeholder());
  EXPECT_NEAR(model->size().height(), 1.15, 0.002);
  EXPECT_NEAR(model->size().width(), 0.7, 0.002);
}

TEST_F(Pipeline, ACallersObjectNeedsNoSize) {
  request_.set_prompt("garage");
  request_.add_objects()->set_id("sofa");
  const v1::Scene scene = Generate(services_);
  const auto sofa = std::ranges::find(scene.placements(), "sofa", &v1::Placement::id);
  ASSERT_NE(sofa, scene.placements().end());
  EXPECT_GT(sofa->size().width(), 1.2);
  EXPECT_TRUE(sofa->has_front());
}

TEST_F(Pipeline, ARequestPastALimitIsRefusedBeforeAnyStep) {
  const auto refuses = [&](const char* words, const auto& change) {
    v1::SceneRequest request = request_;
    change(request);
    EXPECT_THAT(GenerateScene(request, {}, services_, [](Step) { ADD_FAILURE(); }),
                FailsWith(absl::StatusCode::kInvalidArgument, words));
  };
  refuses("prompt", [](auto& r) { r.set_prompt(std::string(kMaxPromptBytes + 1, 'a')); });
  refuses("restarts", [](auto& r) { r.set_restarts(-1); });
  refuses("algorithm", [](auto& r) { r.set_algorithm("best"); });
  refuses("room.width",
          [](auto& r) { r.mutable_room()->set_width(std::numeric_limits<double>::quiet_NaN()); });
  refuses("objects[0].id", [](auto& r) { r.add_objects(); });
  refuses("objects[1].id \"a\" is used twice", [](auto& r) {
    for (int i = 0; i < 2; ++i) r.add_objects()->set_id("a");
  });
  refuses("over the limit of 500", [](auto& r) {
    for (int i = 0; i <= kMaxOwnObjects; ++i) r.add_objects();
  });
}

}  // namespace
}  // namespace diorama::pipeline
