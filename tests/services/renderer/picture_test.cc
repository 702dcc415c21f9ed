#include <algorithm>
#include <cmath>
#include <utility>

#include "gtest/gtest.h"
#include "tests/services/renderer/studio.h"
#include "tests/support/status_matchers.h"

namespace diorama::renderer {
namespace {

double MeanBrightness(const Image& image) {
  double sum = 0;
  for (size_t i = 1; i < image.rgba.size(); i += 4) sum += image.rgba[i];
  return sum / (image.width * image.height);
}

TEST(Picture, HasTheSameBytesOnAnyNumberOfThreads) {
  Studio studio;
  v1::Opening& window = *studio.room().add_windows();
  window.set_wall("north");
  window.set_width(2);
  studio.Place(studio.AddBox({1, 1, 1}, {.metallic = 1, .roughness = 0.3F}), {1, 0, 1}, 20);
  studio.Place(studio.AddBox({1, 1, 1}, {.colour = {1, 1, 1, 0.3F}}), {3, 0, 2});
  studio.Place(studio.AddBox({0.2, 0.2, 0.2}, {.emission = {1, 1, 0}}), {1, 1, 1}, 0, "box_1");
  studio.environment.threads = 1;
  const Image alone = studio.Picture();
  const std::string glb = studio.Glb();
  studio.environment.threads = 8;
  EXPECT_TRUE(studio.Picture().rgba == alone.rgba);
  EXPECT_TRUE(studio.Glb() == glb);
  EXPECT_EQ(alone.width, 240);
  EXPECT_EQ(alone.height, 135);
}

TEST(Picture, IsTakenAtEyeLevelOrFromTheCallersOwnCamera) {
  Studio studio;
  studio.Place(studio.AddBox({1, 1, 0.1}, kRed), {2.5, 1, 0.05}, 0, "wall");
  const int from_above = CountVivid(studio.Picture(), 0);
  studio.request.set_camera("eye");
  const Image inside = studio.Picture();
  EXPECT_GT(CountVivid(inside, 0), from_above);
  EXPECT_GT(inside.at(120, 0)[1], 100) << "the ceiling is on, and hides the dark backdrop";
  studio.request.set_camera("2.5,1.5,1:2.5,1.5,0");
  EXPECT_GT(CountVivid(studio.Picture(), 0), 10'000);
  studio.request.set_camera("2.5,1.5,1:2.5,1.5,4");
  EXPECT_EQ(CountVivid(studio.Picture(), 0), 0);
  for (const char* wrong : {"drone", "1,2:3,4", "1,1,1:1,1,1", "nan,0,0:1,1,1"}) {
    studio.request.set_camera(wrong);
    EXPECT_THAT(studio.Check(), FailsWith(absl::StatusCode::kInvalidArgument, "camera")) << wrong;
  }
}

TEST(Picture, DarkensTowardNightWhenTheLampsComeOn) {
  Studio studio;
  v1::Opening& window = *studio.room().add_windows();
  window.set_wall("north");
  window.set_width(2);
  studio.Place(studio.AddBox({0.2, 0.2, 0.2}, {.emission = {1, 0.9, 0.8}}), {1, 0, 1});
  studio.request.mutable_engine()->set_lights(true);
  double brightness = 255;
  for (const std::string time : {"day", "dusk", "night"}) {
    studio.request.set_time(time);
    const double before = std::exchange(brightness, MeanBrightness(studio.Picture()));
    EXPECT_LT(brightness, before) << time;
    const auto lights = Parse(studio.Glb()).lights;
    EXPECT_EQ(std::ranges::count(lights, "point", &tinygltf::Light::type), time != "day") << time;
    EXPECT_EQ(std::ranges::count(lights, "directional", &tinygltf::Light::type), 1) << time;
  }
  studio.request.set_time("teatime");
  EXPECT_THAT(studio.Check(), FailsWith(absl::StatusCode::kInvalidArgument, "day, dusk, night"));
}

TEST(Picture, TurnsToWhicheverWallHoldsSomething) {
  for (const auto& [position, yaw] : {std::pair(glm::vec3(2.5, 1, 0.05), 0),
                                      {{0.05, 1, 2}, 90},
                                      {{2.5, 1, 3.95}, 180},
                                      {{4.95, 1, 2}, 270}}) {
    Studio studio;
    studio.Place(studio.AddBox({1, 1, 0.1}, kRed), position, yaw, "wall");
    EXPECT_GT(CountVivid(studio.Picture(), 0), 200) << yaw;
  }
}

TEST(Picture, TakesAwayWhatHangsOnANearWallWithWhatStandsOnThat) {
  Studio studio;
  studio.Place(studio.AddBox({3, 1.5, 0.1}, kRed), {2.5, 0.5, 0.05}, 0, "wall");
  studio.Place(studio.AddBox({0.5, 0.1, 0.3}, kGreen), {2.5, 1, 3.85}, 180, "wall");
  studio.Place(studio.AddBox({0.2, 0.2, 0.2}, kGreen), {2.5, 1.1, 3.85}, 180, "box_2");
  const Image picture = studio.Picture();
  EXPECT_GT(CountVivid(picture, 0), 500);
  EXPECT_EQ(CountVivid(picture, 1), 0);
}

TEST(Picture, KeepsInViewWhatManyFaceThoughTheyTurnTheirBacks) {
  Studio studio;
  studio.Place(studio.AddBox({1, 0.6, 0.1}, kRed), {2.5, 1, 3.95}, 180, "wall")
      .set_category("screen");
  const v1::Model seat = studio.AddBox({0.6, 0.9, 0.6});
  for (int i = 0; i < 6; ++i) {
    v1::Placement& placed = studio.Place(seat, {0.6 + 0.75 * i, 0, 1.5});
    placed.set_has_front(true);
    v1::Relation& relation = *studio.scene().add_kept();
    relation.set_subject(placed.id());
    relation.set_label("faces");
    relation.set_object("box_1");
  }
  EXPECT_GT(CountVivid(studio.Picture(), 0), 100);
  studio.scene().clear_kept();
  EXPECT_EQ(CountVivid(studio.Picture(), 0), 0);
}

TEST(Picture, ShowsOfTheCeilingsLampsOnlyAPendantOverATable) {
  Studio studio;
  studio.Place(studio.AddBox({0.6, 0.05, 0.6}, kGreen), {1.5, 2.55, 2}, 0, "ceiling");
  studio.Place(studio.AddBox({0.3, 0.8, 0.3}, kRed), {1, 1.8, 1}, 0, "ceiling");
  EXPECT_EQ(CountVivid(studio.Picture(), 0), 0);
  studio.Place(studio.AddBox({1, 0.75, 1}), {1, 0, 1});
  const Image picture = studio.Picture();
  EXPECT_GT(CountVivid(picture, 0), 50);
  EXPECT_EQ(CountVivid(picture, 1), 0);
}

TEST(Picture, TakesAWardrobeAwayWithItsWallButNotASideboard) {
  for (const float height : {0.9F, 2.0F}) {
    Studio studio;
    studio.request.set_camera("2.5,6,10:2.5,0,2");
    studio.Place(studio.AddBox({1.2, height, 0.5}, kGreen), {2.5, 0, 3.75}, 180)
        .set_has_front(true);
    EXPECT_EQ(CountVivid(studio.Picture(), 1) > 0, height < 1) << height;
  }
}

TEST(Picture, StandsBackThroughAWallToShowAllOfATinyRoom) {
  Studio studio;
  studio.room().set_width(2.4);
  studio.room().set_depth(1.8);
  studio.Place(studio.AddBox({1, 1.9, 0.6}, kRed), {1.2, 0, 0.3}).set_has_front(true);
  studio.Place(studio.AddBox({0.3, 0.1, 0.1}, kGreen), {1.2, 1.4, 1.75}, 180, "wall");
  studio.request.set_camera("eye");
  const Image picture = studio.Picture();
  EXPECT_GT(CountVivid(picture, 0), 2000);
  EXPECT_LT(CountVivid(picture, 0), picture.width * picture.height / 3);
  EXPECT_EQ(CountVivid(picture, 1), 0);
}

TEST(Picture, CarriesAFlueOnToTheCeilingUnlessSomethingIsInItsWay) {
  const auto seen_over = [](const std::string& kind, bool is_blocked) {
    Studio studio;
    Material material = kRed;
    material.name = kind;
    studio.Place(studio.AddBox({0.4, 1, 0.4}, material), {2.5, 0, 1}, 30);
    if (is_blocked) studio.Place(studio.AddBox({0.1, 0.1, 0.1}), {2.5, 2.5, 1}, 0, "ceiling");
    studio.request.set_camera("2.5,2,2.2:2.5,2.1,1");
    return CountVivid(studio.Picture(), 0);
  };
  EXPECT_GT(seen_over("flue", false), 1000);
  EXPECT_EQ(seen_over("flue", true), 0);
  EXPECT_EQ(seen_over("paint", false), 0);
}

TEST(Picture, SeesThroughGlassAndThroughTheHolesInATexture) {
  Image holes = FilledImage(2, 2, glm::vec3(1));
  std::ranges::fill(holes.rgba, 0);
  const auto seen_inside = [](const Material& cover) {
    Studio studio;
    studio.Place(studio.AddBox({1, 1, 1}, kRed), {2.5, 0, 2});
    studio.Place(studio.AddBox({1.5, 1.5, 1.5}, cover), {2.5, 0, 2});
    return CountVivid(studio.Picture(), 0);
  };
  EXPECT_EQ(seen_inside({}), 0);
  EXPECT_GT(seen_inside({.colour = {1, 1, 1, 0.15F}}), 300);
  EXPECT_GT(seen_inside({.texture = EncodePng(holes), .texture_has_alpha = true}), 300);
}

TEST(Picture, LetsALampColourItsSurroundings) {
  const auto red_pixels = [](glm::vec3 emission) {
    Studio studio;
    studio.scene().mutable_place()->mutable_look()->set_light("dim");
    Material shade = kRed;
    shade.emission = emission;
    studio.Place(studio.AddBox({0.4, 0.4, 0.4}, shade), {2.5, 0.3, 2});
    return CountVivid(studio.Picture(), 0);
  };
  EXPECT_GT(red_pixels({1, 0, 0}), 3 * red_pixels({0, 0, 0}));
}

TEST(Picture, KeepsADimRoomDarkerButEasyToRead) {
  Studio studio;
  const double day = MeanBrightness(studio.Picture());
  studio.scene().mutable_place()->mutable_look()->set_light("dim");
  const double dim = MeanBrightness(studio.Picture());
  EXPECT_LT(dim, 0.95 * day);
  EXPECT_GT(dim, 0.6 * day);
}

TEST(Picture, ShowsNoGrainOnAPlainFloor) {
  Studio studio;
  studio.request.set_width(640);
  const Image picture = studio.Picture();
  // How far each pixel of the floor's middle is from the mean of its four neighbours, in 255ths.
  double squares = 0;
  constexpr int kSide = 40;
  for (int y = 220; y < 220 + kSide; ++y) {
    for (int x = 300; x < 300 + kSide; ++x) {
      const auto green = [&](int u, int v) { return picture.at(x + u, y + v)[1]; };
      const double around = (green(-2, 0) + green(2, 0) + green(0, -2) + green(0, 2)) / 4.0;
      squares += std::pow(green(0, 0) - around, 2);
    }
  }
  EXPECT_LT(std::sqrt(squares) / kSide, 0.75);
}

}  // namespace
}  // namespace diorama::renderer
