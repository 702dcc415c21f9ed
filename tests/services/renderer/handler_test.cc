#include <functional>
#include <limits>

#include "tests/services/renderer/studio.h"
#include "tests/support/status_matchers.h"

namespace diorama::renderer {
namespace {

using enum absl::StatusCode;

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

// The answer to a sound scene with a door and a box, after `spoil`.
absl::Status Spoilt(const std::function<void(Studio&, v1::Opening&, v1::Placement&)>& spoil) {
  Studio studio;
  v1::Opening& door = *studio.room().add_doors();
  door.set_wall("north");
  door.set_width(1);
  spoil(studio, door, studio.Place(studio.AddBox({1, 1, 1}), {2, 0, 2}));
  return studio.Check();
}

#define EXPECT_REFUSED(change, words)                                                        \
  EXPECT_THAT(Spoilt([]([[maybe_unused]] Studio& studio, [[maybe_unused]] v1::Opening& door, \
                        [[maybe_unused]] v1::Placement& box) { change; }),                   \
              FailsWith(kInvalidArgument, words))

void Outline(Studio& studio, const std::vector<glm::vec2>& corners) {
  for (const glm::vec2 at : corners) {
    v1::Corner& corner = *studio.room().add_outline();
    corner.set_x(at.x);
    corner.set_z(at.y);
  }
}

TEST(Render, NamesTheFieldOfARoomThatIsWrong) {
  EXPECT_REFUSED(studio.scene().set_format(2), "format is 2");
  EXPECT_REFUSED(studio.room().set_width(0), "room.width is 0");
  EXPECT_REFUSED(studio.scene().clear_room(), "room.width is 0");
  EXPECT_REFUSED(studio.room().set_height(0), "room.height is 0");
  EXPECT_REFUSED(studio.room().set_depth(1e9), "room.depth");
  EXPECT_REFUSED(studio.room().set_height(kNan), "room.height");
  EXPECT_REFUSED(door.set_wall("up"), "must be north, east, south or west");
  EXPECT_REFUSED(door.set_offset(4.5), "room.doors[0].offset");
  EXPECT_REFUSED(door.set_width(-1), "room.doors[0].width");
  EXPECT_REFUSED(door.set_edge(4), "room.doors[0].edge");
  EXPECT_REFUSED(studio.scene().mutable_place()->mutable_look()->mutable_floor()->set_colour("red"),
                 "place.look.floor.colour");
}

TEST(Render, RefusesAnOutlineThatIsNoRoom) {
  EXPECT_REFUSED(Outline(studio, {{0, 0}, {4, 0}}), "has 2 corners");
  EXPECT_REFUSED(Outline(studio, {{0, 0}, {4, 0}, {4, 0}, {0, 4}}), "room.outline[2]");
  EXPECT_REFUSED(Outline(studio, {{0, 0}, {2, 0}, {2, 5}, {5, 5}, {5, 2}, {0, 2}}),
                 "crosses itself");
  EXPECT_REFUSED(Outline(studio, {{0, 0}, {4, 0}, {4, 4}, {0, 4}}), "must name an edge");
  EXPECT_REFUSED(Outline(studio, std::vector<glm::vec2>(257)), "3 to 256");
}

TEST(Render, NamesThePlacementThatIsWrong) {
  EXPECT_REFUSED(box.mutable_position()->set_z(kNan), "placements[0].position.z");
  EXPECT_REFUSED(box.set_yaw(std::numeric_limits<double>::infinity()), "placements[0].yaw");
  EXPECT_REFUSED(box.mutable_size()->set_depth(-1), "placements[0].size.depth");
  EXPECT_REFUSED(box.clear_id(), "needs an id");
  EXPECT_REFUSED(box.set_category("caf\xe9"), "UTF-8");
  EXPECT_REFUSED(box.clear_model(), "is not among the models");
  EXPECT_REFUSED(*studio.scene().add_placements() = box,
                 "placements[1].id \"box_1\" is used twice");
  EXPECT_REFUSED(for (int i = 0; i < 100'000; ++i) studio.scene().add_placements(), "limit");
}

TEST(Render, RefusesAPictureOfNoUsefulSize) {
  EXPECT_REFUSED(studio.request.set_width(-5), "pixels");
  EXPECT_REFUSED(studio.request.set_height(std::numeric_limits<int>::max()), "pixels");
}

TEST(Render, TellsAMissingModelFromOneThatIsNoModel) {
  Studio studio;
  const auto with_hash = [&](const std::string& hash) {
    studio.scene().clear_placements();
    v1::Model& model = *studio.scene().add_models();
    model.set_hash(hash);
    studio.Place(model, {1, 0, 1});
    return studio.Check();
  };
  EXPECT_THAT(with_hash(std::string(32, 'a')), FailsWith(kNotFound, "model"));
  EXPECT_THAT(with_hash("chair.glb"), FailsWith(kInvalidArgument, "32 hex digits"));
  EXPECT_THAT(with_hash(*studio.environment.blobs->Put("text")),
              FailsWith(kInvalidArgument, "no model"));
}

TEST(Render, MakesOnlyWhatIsAskedFor) {
  const Studio studio;
  const v1::RenderReply reply = Handler(studio.environment).Render(studio.request).value();
  EXPECT_NE(reply.glb(), "");
  EXPECT_EQ(reply.picture(), "");
}

TEST(Render, GivesUpWhenStopped) {
  const Studio studio;
  std::stop_source stopper;
  stopper.request_stop();
  EXPECT_THAT(Handler(studio.environment).Render(studio.request, stopper.get_token()),
              FailsWith(kCancelled, ""));
}

TEST(RenderModels, DrawsEachModelInATileOfItsOwn) {
  Studio studio;
  v1::RenderModelsRequest request;
  request.set_tile(100);
  *request.add_models() = studio.AddBox({1, 1, 1});
  *request.add_models() = studio.AddBox({0.05, 0.05, 0.05}, kGreen);
  const std::string hash = Handler(studio.environment).RenderModels(request).value().picture();
  const Image sheet = DecodeImage(studio.environment.blobs->Get(hash).value()).value();
  EXPECT_EQ(sheet.height, 100);
  EXPECT_EQ(sheet.width, 202);
  EXPECT_GT(CountVivid(sheet, 1), 1000);
  EXPECT_GT(CountVivid(sheet, 0), 20) << "the arrows";
}

TEST(RenderModels, CutsAModelOutOnATransparentGround) {
  Studio studio;
  v1::RenderModelsRequest request;
  request.set_tile(100);
  request.set_cut_out(true);
  *request.add_models() = studio.AddBox({1, 1, 1}, kGreen);
  const std::string hash = Handler(studio.environment).RenderModels(request).value().picture();
  const Image picture = DecodeImage(studio.environment.blobs->Get(hash).value()).value();
  EXPECT_EQ(picture.at(0, 0)[3], 0);
  EXPECT_EQ(picture.at(50, 50)[3], 255);
  EXPECT_GT(CountVivid(picture, 1), 5000);
  EXPECT_EQ(CountVivid(picture, 0), 0) << "no arrow";
}

TEST(RenderModels, RefusesNoModelsAndSaysWhenTheFontIsMissing) {
  Studio studio;
  v1::RenderModelsRequest request;
  EXPECT_THAT(Handler(studio.environment).RenderModels(request),
              FailsWith(kInvalidArgument, "not 0"));
  *request.add_models() = studio.AddBox({1, 1, 1});
  studio.environment.folders.font = studio.home.path() / "none.ttf";
  EXPECT_THAT(Handler(studio.environment).RenderModels(request),
              FailsWith(kFailedPrecondition, "DIORAMA_FONT"));
}

}  // namespace
}  // namespace diorama::renderer
