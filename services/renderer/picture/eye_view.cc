#include "services/renderer/picture/eye_view.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

#include "glm/common.hpp"
#include "glm/trigonometric.hpp"
#include "services/renderer/picture/cutaway.h"
#include "services/renderer/picture/ray_queue.h"
#include "services/renderer/shell/vehicles.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kEyeHeight = 1.62F;
constexpr float kEyeInCrowd = 1.85F;  // In a larger room it must see over more chairs.
constexpr float kFromWall = 0.4F;
constexpr float kSeenOver = 0.8F;  // A photographer can lean over furniture this high.
constexpr float kBlocksLens =
    1.05F;  // What is higher goes with the wall that the camera is behind.
constexpr std::array kStepsBack = {0.7F, 1.8F};
constexpr float kThinnestWall = 0.02F;  // With its skirting and frames.
// A thing blocks the view wholly when it is this close, and not from that far.
constexpr float kTooClose = 1.2F;
constexpr float kFarEnough = 2.7F;
constexpr float kFarInHall = 4.5F;
constexpr float kInShadow = 0.2F;
constexpr float kTableTop = 0.65F;  // Below the eye.
constexpr float kRoomy = 2.6F;      // From the eye to a room's middle. With less, the lens widens.

// Against the lens of Aim.
constexpr float kLens = 0.88F;
constexpr float kWidestLens = 1.2F;
constexpr std::array kSharesOfWall = {0.07F, 0.27F, 0.5F, 0.73F, 0.93F};
constexpr std::array kSwings = {-11.0F, 0.0F, 11.0F};  // Degrees from the room's middle.
constexpr size_t kMostStands = 14;
constexpr size_t kMostWalls = 4;
constexpr float kStructureWorth = 12;  // That of the things that define a place.
constexpr glm::ivec2 kThumbnail(40, 23);
constexpr int kBands = 5;  // Across a thumbnail. Each should have something to show.

struct Stand {
  glm::vec3 eye;
  const WallFace* behind = nullptr;
};

// The eye of someone who stands at `spot`, which is in the space's frame. Nothing if nobody can.
std::optional<glm::vec3> EyeAt(const Space& space, const Scenery& scenery, glm::vec3 spot) {
  if (!OnFloor(space.plan, Level(spot))) return std::nullopt;
  const glm::vec3 at = space.origin + spot;
  const float top = std::min(space.plan.height - 0.3F, 2.3F);
  const std::optional<Hit> below = scenery.Nearest({at + glm::vec3(0, top, 0), {0, -1, 0}});
  if (!below) return std::nullopt;
  const float level = top - below->distance;
  const bool is_floor = below->instance->piece->kind == Kind::kFloor;
  if (!is_floor && level > kSeenOver) return std::nullopt;
  const float large = glm::smoothstep(4.0F, 7.0F, std::sqrt(space.plan.region.Area()));
  const float height =
      (is_floor ? std::max(level, 0.0F) : 0) + std::lerp(kEyeHeight, kEyeInCrowd, large);
  return at + glm::vec3(0, std::min(height, space.plan.height - 0.2F), 0);
}

// In the doorways and corners, and along the walls.
std::vector<Stand> StandsWithin(const Space& space, const Scenery& scenery) {
  std::vector<Stand> stands;
  const auto add = [&](glm::vec3 spot) {
    if (const auto eye = EyeAt(space, scenery, spot)) stands.push_back({*eye});
  };
  for (const WallFace& wall : space.plan.walls) {
    for (const Hole& hole : wall.holes) {
      if (hole.door) add(wall.At(hole.middle(), 0, kFromWall / 2));
    }
    add(wall.At(std::min(kFromWall, wall.length / 2), 0, kFromWall));
    if (wall.length > 2) add(wall.At(wall.length / 2, 0, 2 * kFromWall));
    if (wall.length > 8) add(wall.At(wall.length / 2, 0, 6 * kFromWall));
  }
  const size_t stride = 1 + stands.size() / kMostStands;
  std::erase_if(stands, [stride, i = size_t{0}](const Stand&) mutable { return i++ % stride; });
  return stands;
}

std::vector<Stand> StandsBehind(const Space& space, const Scenery& scenery, const WallFace& wall) {
  std::vector<Stand> stands;
  for (const float share : kSharesOfWall) {
    const auto eye = EyeAt(space, scenery, wall.At(share * wall.length, 0, kThinnestWall));
    if (!eye) continue;
    for (const float step : kStepsBack) {
      stands.push_back({*eye - step * glm::vec3(wall.inward().x, 0, wall.inward().y), &wall});
    }
  }
  return stands;
}

// Whether all that the camera sees begins inside the room.
bool SeesOnlyRoom(const Space& space, const WallFace& wall, const Camera& camera) {
  for (const glm::vec2 corner : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
    const glm::vec3 way = camera.Through(corner.x * camera.width, corner.y * camera.height);
    if (glm::dot(Level(way), wall.inward()) <= 0) return false;
    const glm::vec3 at = camera.eye + way * camera.Near(way) - space.origin;
    if (!OnFloor(space.plan, Level(at)) || at.y < 0 || at.y > space.plan.CeilingAt(Level(at)))
      return false;
  }
  return true;
}

// What one thumbnail shows.
class Composition {
 public:
  // `across` is from 0 to 1.
  void Add(const Ray& ray, const std::optional<Hit>& hit, float across, bool is_edge) {
    ++pixels_;
    const float centred = 1 - 2.6F * (across - 0.5F) * (across - 0.5F);
    float& band = bands_[static_cast<int>(across * kBands)];
    if (!hit || hit->instance->piece->kind == Kind::kWindow) {
      kinds_["window"] += centred;
      band += 0.4F;
      // Low glass is right beside the camera, and shows only the ground.
      if (ray.direction.y < -0.15F) blocked_ += 0.8F;
      return;
    }
    const Piece& piece = *hit->instance->piece;
    const bool is_wall = piece.kind == Kind::kWall && piece.category.empty();
    const bool is_flat =
        piece.kind == Kind::kObject && hit->instance->shape->bounds.size().y < 0.03F;
    const bool is_high = ray.direction.y * hit->distance > -kTableTop;
    // In a hall, what is near is further off than in a room.
    const Rect floor = piece.space != nullptr ? piece.space->plan.bounds : Rect{};
    const float far_enough =
        std::clamp(0.36F * Metres(std::min(floor.width(), floor.depth())), kFarEnough, kFarInHall);
    const float near = 1 - glm::smoothstep(kTooClose, far_enough, hit->distance);
    if (is_wall || piece.kind == Kind::kDoor) bare_ += 1;
    if (is_wall || piece.kind == Kind::kDoor) blocked_ += 0.3F * near;
    if (piece.kind == Kind::kFloor) bare_ += 0.6F;
    if (is_wall || piece.kind == Kind::kFloor || piece.kind == Kind::kCeiling) return;
    const bool is_hung = piece.support == "wall";
    if (!is_flat) blocked_ += near * (is_high ? 1 : 0.45F) * (is_hung ? 0.6F : 1);
    // What touches the wall that the camera is behind gets no light.
    if (ray.near > 0 && is_high && hit->distance - ray.near < kInShadow) blocked_ += 1.5F;
    if (piece.category == "railing") {
      blocked_ += 2 * near;
      kinds_["structure"] += kStructureWorth * centred * (1 - near);
    } else if (piece.kind == Kind::kStairs || piece.kind == Kind::kWater) {
      // Stairs are not worth seeing from beneath.
      kinds_["structure"] += hit->facet.y > -0.3F ? kStructureWorth * centred : 0;
      band += 1;
    }
    if (piece.kind != Kind::kObject) return;
    const bool is_central = across > 0.3F && across < 0.7F;
    const float worth = Worth(*hit->instance, -ray.direction);
    const bool shows_back = piece.has_front && !piece.in_audience &&
                            glm::dot(hit->facet, hit->instance->turn[2]) < -0.7F &&
                            glm::dot(ray.direction, hit->instance->turn[2]) > 0;
    if (shows_back && is_high) blocked_ += 0.7F;
    // The side of a cabinet is a blank slab.
    if (piece.has_front && !is_hung && ray.direction.y > -0.1F && !is_central &&
        std::abs(glm::dot(hit->facet, hit->instance->turn[0])) > 0.95F) {
      blocked_ += 1.2F * (1 - glm::smoothstep(kFarEnough, kFarInHall, hit->distance));
    }
    band += is_flat ? 0.4F : 1;
    Seen& seen = things_[hit->instance];
    seen.worth += worth * centred * (1 - 0.8F * near) * (is_flat ? 0.3F : 1);
    seen.is_cropped |= is_edge;
    seen.pixels += is_flat ? 0 : 1;
    if (is_high && !is_hung && is_central)
      blocked_ += 0.6F * (1 - glm::smoothstep(kFarEnough - 0.5F, kFarEnough + 1, hit->distance));
  }

  // A kind counts by the root of its pixels, so that forty chairs do not outvote the one altar.
  float Score() {
    constexpr float kCroppedWorth = 0.45F;
    constexpr float kLargestShare = 0.28F;  // More of one thing is a picture of that alone.
    for (const auto& [thing, seen] : things_) {
      blocked_ += std::max(seen.pixels - kLargestShare * pixels_, 0.0F);
      const float prominence = thing->piece->prominence;
      kinds_[thing->piece->category] +=
          seen.worth * prominence * prominence * prominence * (seen.is_cropped ? kCroppedWorth : 1);
    }
    float score = 1;
    for (const auto& [kind, worth] : kinds_) score += std::sqrt(worth);
    float spread = 0;
    for (const float band : bands_) spread += std::sqrt(std::min(band * kBands / pixels_, 0.4F));
    return score * (0.3F + spread) * std::pow(std::max(1 - blocked_ / pixels_, 0.01F), 3.0F) *
           (1 - 0.6F * bare_ / pixels_);
  }

 private:
  struct Seen {
    float worth = 0;
    float pixels = 0;
    bool is_cropped = false;
  };

  std::map<const Instance*, Seen> things_;  // They are of one array, so their order is fixed.
  std::map<std::string_view, float> kinds_;
  std::array<float, kBands> bands_{};
  float pixels_ = 0;
  float blocked_ = 0;
  float bare_ = 0;
};

float Score(const Scenery& scenery, const Camera& camera) {
  Composition composition;
  LookThrough(camera, scenery, [&](glm::ivec2 at, const Ray& ray, const std::optional<Hit>& hit) {
    composition.Add(
        ray, hit, (at.x + 0.5F) / camera.width,
        at.x == 0 || at.x == camera.width - 1 || at.y == 0 || at.y == camera.height - 1);
  });
  return composition.Score();
}

// Less what is small, close to the lens and half out of the picture, which a photographer would
// move aside.
std::vector<Instance> WithoutIntruders(const std::vector<Instance>& things, const Camera& camera) {
  constexpr float kNearLens = 2.9F;
  constexpr float kWidest = 1.15F;
  constexpr float kWidestChair = 0.7F;
  constexpr float kLowestTop = 1.08F;  // Below the eye.
  const glm::vec2 left = Level(camera.Through(0, 0.5F * camera.height));
  const glm::vec2 right = Level(camera.Through(camera.width, 0.5F * camera.height));
  const glm::vec3 foot = camera.Through(0.5F * camera.width, camera.height);
  const float drop = foot.y / glm::dot(Level(foot), Level(foot));
  const auto past = [](glm::vec2 edge, glm::vec2 at) { return edge.x * at.y - edge.y * at.x; };
  return Without(things, [&](const Instance& thing) {
    const glm::vec3 size = thing.shape->bounds.size() * thing.piece->scale;
    const glm::vec2 at = Level(thing.piece->position - camera.eye);
    const std::string& support = thing.piece->support;
    if (thing.piece->prop || thing.piece->in_audience ||
        (support != "floor" && support != "ceiling" && support != "wall") ||
        (support == "wall" && size.z < kInShadow) || std::max(size.x, size.z) > kWidest ||
        thing.top() < camera.eye.y - kLowestTop || glm::length(at) > kNearLens) {
      return false;
    }
    const float side = std::copysign(1.0F, past(left, right));
    const float inside =
        std::min(side * past(glm::normalize(left), at), -side * past(glm::normalize(right), at));
    // Of a chair just under the frame, only the back would show.
    const bool pokes_up =
        support == "floor" && std::max(size.x, size.z) < kWidestChair &&
        thing.piece->position.y + size.y / 2 < camera.eye.y + glm::dot(at, Level(foot)) * drop;
    return inside < std::max(size.x, size.z) / 2 || glm::length(at) < kTooClose || pokes_up;
  });
}

// A car or a cockpit is seen along its middle, toward the windscreen.
std::optional<Camera> DriversView(const Space& space, glm::ivec2 size) {
  constexpr float kLargestCab = 10;  // m².
  // Metres up, and back from the glass. A cockpit has room to stand behind its seats.
  const glm::vec2 seat = IsCar(space.plan) ? glm::vec2(1.38F, 1.9F) : glm::vec2(1.55F, 2.45F);
  const WallFace* glass = WindscreenOf(space.plan);
  if (glass == nullptr || space.palette->look.window != "sealed" ||
      space.plan.region.Area() > kLargestCab) {
    return std::nullopt;
  }
  const glm::vec3 eye = glass->At(glass->length / 2, seat.x, seat.y);
  if (!OnFloor(space.plan, Level(eye))) return std::nullopt;
  const glm::vec3 toward(-glass->inward().x, -0.14F, -glass->inward().y);
  return Aim(space.origin + eye, toward, size);
}

class ViewFinder {
 public:
  ViewFinder(const Space& space, glm::ivec2 size, const Workers& workers)
      : space_(space), size_(size), workers_(workers) {
    Bounds floor;
    for (const WallFace& wall : space.plan.walls) floor.Add(space.origin + wall.At(0, 0, 0));
    centre_ = floor.centre();
    half_ = Level(floor.size()) / 2.0F;
    best_ = Aim(centre_ + glm::vec3(0, kEyeHeight, 0), {0, 0, -1}, size);
  }

  // Whether one of them gives the best view so far.
  bool Try(const Scenery& scenery, const std::vector<Stand>& stands) {
    std::vector<std::pair<Stand, float>> views;
    for (const Stand& stand : stands) {
      for (const float swing : kSwings) {
        if (!stand.behind || SeesOnlyRoom(space_, *stand.behind, From(stand, swing, size_)))
          views.emplace_back(stand, swing);
      }
    }
    std::vector<float> scores(views.size());
    ParallelFor(static_cast<int>(views.size()), workers_.threads, [&](int i, int) {
      const auto& [stand, swing] = views[i];
      scores[i] = Score(scenery, From(stand, swing, kThumbnail)) * Depth(stand);
    });
    const auto winner = std::ranges::max_element(scores);
    if (winner == scores.end() || *winner <= best_score_) return false;
    best_score_ = *winner;
    const auto& [stand, swing] = views[winner - scores.begin()];
    best_ = From(stand, swing, size_);
    return true;
  }

  const Camera& best() const { return best_; }

 private:
  // A room shows its size along its length or its diagonal, and looks flat across its width.
  float Depth(const Stand& stand) const {
    const glm::vec2 way = glm::abs(Level(centre_ - stand.eye)) + 0.001F;
    const glm::vec2 reach = half_ / glm::normalize(way);
    // A carriage or a corridor is best seen down its middle.
    const glm::vec2 aside = way / half_;
    const bool is_narrow = std::max(half_.x, half_.y) > 2.4F * std::min(half_.x, half_.y);
    const float centred = is_narrow ? 1 - 0.7F * std::min({aside.x, aside.y, 1.0F}) : 1;
    return centred * Welcome(stand) *
           std::min({reach.x, reach.y, 1.12F * std::max(half_.x, half_.y)});
  }

  // A room is furnished for whoever comes in, so it is best seen from that side, unless a gallery
  // over the entrance is its chief sight.
  float Welcome(const Stand& stand) const {
    const auto has = [&](Feature::Kind kind) {
      return std::ranges::count(space_.plan.features, kind, &Feature::kind) > 0;
    };
    const bool looks_back = has(Feature::Kind::kGallery) && !has(Feature::Kind::kStage) &&
                            !has(Feature::Kind::kDais) && !has(Feature::Kind::kTier);
    const float from_entrance = looks_back ? -0.7F : 0.16F;
    for (const WallFace& wall : space_.plan.walls) {
      const auto is_entrance = [](const Hole& hole) { return hole.door && hole.to.empty(); };
      if (std::ranges::none_of(wall.holes, is_entrance)) continue;
      const glm::vec2 way = glm::normalize(Level(centre_ - stand.eye) + 0.001F);
      return 1 + from_entrance * glm::dot(way, wall.inward());
    }
    return 1;
  }

  Camera From(const Stand& stand, float swing, glm::ivec2 pixels) const {
    const glm::vec2 way = Level(centre_ - stand.eye);
    const glm::vec3 toward = Bearing{YawOf(way) + swing, 0}.Direction();
    // A low room's ceiling is dull, and a high one's is worth seeing.
    // Up a shaft, it is all that there is to see.
    const float highest = space_.plan.height > 2.5F * std::max(half_.x, half_.y) ? 0.72F : 0.52F;
    const float horizon =
        std::clamp(0.15F + (highest - 0.45F) * space_.plan.height, 0.33F, highest);
    const float lens = std::clamp(kLens * kRoomy / glm::length(way), kLens, kWidestLens);
    Camera camera = Aim(stand.eye, toward, pixels, horizon - 0.2F * (lens - kLens));
    camera.top_left = toward + (camera.top_left - toward) * lens;
    camera.right *= lens;
    camera.down *= lens;
    camera.pixel_angle *= lens;
    if (const WallFace* wall = stand.behind) {
      const glm::vec3 inward(wall->inward().x, 0, wall->inward().y);
      const glm::vec3 face = space_.origin + wall->At(0, 0, kThinnestWall);
      camera.to_clip = inward * glm::dot(face - stand.eye, inward);
    }
    return camera;
  }

  const Space& space_;
  glm::ivec2 size_;
  const Workers& workers_;
  glm::vec3 centre_;
  glm::vec2 half_;  // Of the floor.
  Camera best_;
  float best_score_ = 0;
};

}  // namespace

EyeView ChooseEyeView(const Tracer& tracer, const Space& space, const std::vector<Instance>& shell,
                      const std::vector<Instance>& things, glm::ivec2 size,
                      const Workers& workers) {
  if (const std::optional<Camera> seated = DriversView(space, size)) return {*seated, things};
  const auto in_shell = [&](std::vector<Instance> shown) {
    std::erase_if(shown, [&](const Instance& thing) { return thing.piece->space != &space; });
    shown.insert(shown.end(), shell.begin(), shell.end());
    return Scenery(tracer, std::move(shown));
  };
  ViewFinder finder(space, size, workers);
  const Scenery whole = in_shell(things);
  finder.Try(whole, StandsWithin(space, whole));
  EyeView view{.things = things};

  const std::vector<WallFace>& walls = space.plan.walls;
  std::vector<size_t> longest(walls.size());
  std::iota(longest.begin(), longest.end(), 0);
  std::ranges::stable_sort(longest, std::greater(), [&](size_t i) { return walls[i].length; });
  longest.resize(space.is_open() ? 0 : std::min(longest.size(), kMostWalls));
  for (const size_t wall : longest) {
    std::vector<Instance> shown = Without(things, [&](const Instance& thing) {
      return thing.piece->space == &space && thing.piece->support != "ceiling" &&
             (thing.piece->support == "wall" || thing.top() - space.origin.y > kBlocksLens) &&
             WallBehind(space.plan, space.origin, thing) == wall;
    });
    const Scenery scenery = in_shell(shown);
    if (finder.Try(scenery, StandsBehind(space, scenery, walls[wall])))
      view.things = std::move(shown);
  }
  view.camera = finder.best();
  view.things = WithoutIntruders(view.things, view.camera);
  return view;
}

}  // namespace diorama::renderer
