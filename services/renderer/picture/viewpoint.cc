#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string_view>

#include "services/renderer/picture/cutaway.h"
#include "services/renderer/picture/ray_queue.h"
#include "services/renderer/shell/vehicles.h"

namespace diorama::renderer {
namespace {

constexpr float kThumbnailPixels = 9000;
// The north wall is the usual focus, so a view toward it wins when the rest is nearly equal.
constexpr float kFocusBonus = 0.06F;
// Degrees.
constexpr std::array kCorners = {0.0F, 270.0F, 90.0F, 180.0F};
constexpr std::array kSwings = {24.0F, 37.0F, 53.0F, 66.0F};
constexpr std::array kElevations = {25.0F, 31.0F};
constexpr std::array kLowElevations = {18.0F,
                                       25.0F};  // These show a slope from beneath, or a rake.
constexpr std::array kHighElevations = {36.0F, 42.0F};  // These look over a car's doors.
// What a pixel of a thing is worth when the thing is seen from behind, not from the front.
constexpr float kBackWorth = 0.05F;
constexpr float kFrontlessWorth = 0.7F;
// What is left of a view from behind a bed, or whatever else by a wall is so many metres each way.
constexpr float kCentrepieceBack = 0.75F;
constexpr float kCentrepiece = 1.3F;
constexpr float kWindowWorth = 1;
constexpr float kShapeBonus = 0.15F;  // For a view that shows a part of the room's structure.
constexpr float kWorstShape = -4;

bool IsPitched(const FloorPlan& plan) {
  return plan.ceiling.shape == Ceiling::Shape::kSloped ||
         plan.ceiling.shape == Ceiling::Shape::kGabled;
}

// About 1 for each part of the room's structure that this view shows well.
float ShapeShown(const FloorPlan& plan, Bearing view) {
  const glm::vec3 to_viewer = Bearing{view.azimuth, 0}.Direction();
  const auto facing = [&](int turn) {
    return glm::dot(InMetres(Forward(turn) * 1000), Level(to_viewer));
  };
  std::map<Feature::Kind, float> kinds;
  for (const Feature& feature : plan.features) {
    if (feature.kind == Feature::Kind::kGallery && !IsInFront(plan, feature, to_viewer))
      kinds[feature.kind] = 9;
    if (feature.kind == Feature::Kind::kStage) kinds[feature.kind] = facing(feature.turn);
    // A rake shows from the side.
    if (feature.kind == Feature::Kind::kTier)
      kinds[feature.kind] = 1 - std::abs(facing(feature.turn));
  }
  float shown = 0;
  for (const auto& [kind, worth] : kinds) shown += worth;
  if (IsPitched(plan)) {
    // The far slope is seen from beneath if it rises faster than the line of sight.
    const bool is_gabled = plan.ceiling.shape == Ceiling::Shape::kGabled;
    const float run = Metres(Turned(plan.bounds, -plan.ceiling.turn).depth()) / (is_gabled ? 2 : 1);
    const float toward =
        is_gabled ? std::abs(facing(plan.ceiling.turn)) : -facing(plan.ceiling.turn);
    const glm::vec3 sight = view.Direction();
    const float gain = toward * (plan.height - Metres(plan.ceiling.eaves)) / run -
                       sight.y / glm::length(Level(sight));
    shown += std::clamp(8 * gain, 0.0F, 1.5F);
  }
  // A bay is known by the windows in its slanted walls.
  for (const WallFace& wall : plan.walls) {
    if (wall.along.x != 0 && wall.along.y != 0 && !wall.holes.empty())
      shown += 1.5F * glm::dot(wall.inward(), Level(to_viewer));
  }
  // Near stairs would hide the room.
  float stairs_shown = 0;
  for (const Stairs& stairs : plan.stairs) {
    if (stairs.top() > kHeadHeight && IsInFront(plan, {.area = stairs.area}, to_viewer))
      stairs_shown = kinds.contains(Feature::Kind::kGallery) ? -4.5F : -1.5F;
  }
  return shown + stairs_shown;
}

// A kind counts by the root of its pixels, so that forty chairs do not outvote the one altar.
float Score(const Scenery& scenery, const FloorPlan& plan, const Cutaway& cutaway, Bearing view,
            glm::ivec2 size) {
  const float shrink = std::sqrt(kThumbnailPixels / (static_cast<float>(size.x) * size.y));
  const Camera camera = Frame(cutaway.extent, view, glm::ivec2(glm::vec2(size) * shrink) + 1, 0);
  std::vector<int> pixels(scenery.instances().size());
  LookThrough(camera, scenery, [&](glm::ivec2, const Ray&, const std::optional<Hit>& hit) {
    if (hit) ++pixels[hit->instance - scenery.instances().data()];
  });
  const glm::vec3 to_viewer = Bearing{view.azimuth, 0}.Direction();
  std::map<std::string_view, float> kinds;
  bool turns_back = false;
  for (size_t i = 0; i < pixels.size(); ++i) {
    const Instance& thing = scenery.instances()[i];
    kinds[thing.piece->category] +=
        pixels[i] * Worth(thing, to_viewer) * thing.piece->prominence * thing.piece->prominence;
    const glm::vec3 box = thing.shape->bounds.size() * thing.piece->scale;
    turns_back |= thing.piece->has_front && !thing.piece->in_audience &&
                  std::min(box.x, box.z) > kCentrepiece && glm::dot(thing.turn[2], to_viewer) < 0 &&
                  WallBehind(plan, glm::vec3(0), thing).has_value();
  }
  float windows = 0;
  for (size_t i = 0; i < plan.walls.size(); ++i) {
    const WallFace& wall = plan.walls[i];
    const float pixel =
        camera.pixel_angle * glm::distance(camera.eye, wall.At(wall.length / 2, 1, 0));
    for (const Hole& opening : wall.holes) {
      if (opening.top > cutaway.tops[i]) continue;
      windows += (opening.end - opening.start) * (opening.top - opening.bottom) / (pixel * pixel);
    }
  }
  float score = std::sqrt(kWindowWorth * windows);
  for (const auto& [kind, worth] : kinds) score += std::sqrt(worth);
  if (turns_back) score *= kCentrepieceBack;
  return score * (1 + kFocusBonus * to_viewer.z +
                  kShapeBonus * std::max(ShapeShown(plan, view), kWorstShape));
}

}  // namespace

float Worth(const Instance& thing, glm::vec3 to_viewer) {
  // An audience is best seen from behind, with what it faces.
  if (thing.piece->in_audience) return kFrontlessWorth;
  if (!thing.piece->has_front && thing.piece->support != "wall") return kFrontlessWorth;
  const float facing = glm::dot(thing.turn[2], to_viewer);
  return kBackWorth + (1 - kBackWorth) * std::clamp(0.2F + 0.85F * facing, 0.0F, 1.0F);
}

Cutaway ChooseView(const Tracer& tracer, const FloorPlan& plan,
                   const std::vector<Instance>& furniture, glm::ivec2 size,
                   const Workers& workers) {
  const bool is_low = IsPitched(plan) ||
                      std::ranges::count(plan.features, Feature::Kind::kTier, &Feature::kind) > 0;
  const auto& elevations = IsCar(plan) ? kHighElevations : is_low ? kLowElevations : kElevations;
  Bearing best;
  float best_score = -1;
  for (const float corner : kCorners) {
    // Within one corner nearly the same things go, so its thumbnails share one cut.
    const Cutaway cutaway = CutAway(plan, furniture, {corner + 45, kElevations.back()});
    const Scenery scenery(tracer, cutaway.furniture);
    std::vector<Bearing> views;
    for (const float swing : kSwings) {
      for (const float elevation : elevations) views.push_back({corner + swing, elevation});
    }
    std::vector<float> scores(views.size());
    ParallelFor(static_cast<int>(views.size()), workers.threads, [&](int i, int) {
      if (!workers.stop.stop_requested()) scores[i] = Score(scenery, plan, cutaway, views[i], size);
    });
    const auto winner = std::ranges::max_element(scores);
    if (*winner > best_score) {
      best_score = *winner;
      best = views[winner - scores.begin()];
    }
  }
  return CutAway(plan, furniture, best);
}

}  // namespace diorama::renderer
