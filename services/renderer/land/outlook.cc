#include "services/renderer/land/outlook.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <span>
#include <utility>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/opened_houses.h"
#include "services/renderer/picture/ray_queue.h"

namespace diorama::renderer {
namespace {

constexpr float kHalfWidth = 0.58F;  // Of the picture, one metre from the eye: a lens of 31 mm.
constexpr float kSkyOverIt = 0.06F;  // Over the tallest thing, as a share of the picture.
constexpr float kUnderCrowns = 2;    // Metres over the ground.
constexpr float kLoomingGround = 5;  // Metres from the eye.
constexpr size_t kMostViews = 310;
constexpr size_t kFinalists = 6;
constexpr int kMostStands = 40;
constexpr int kThumbnail = 48;  // Pixels across.
constexpr int kPatches = 8;     // Across and down a picture, each of which may be empty.

// A level camera, whose lens shifts so that the horizon is so far down the picture.
struct View {
  glm::vec3 eye;
  glm::vec2 way;
  float horizon;
  float favour;
  float too_near;  // Metres. What stands nearer is in the way.

  Camera CameraOf(glm::ivec2 size) const {
    const float pixel = 2 * kHalfWidth / static_cast<float>(std::max(size.x, size.y * 4 / 3));
    const glm::vec3 right = Raised(Left(way) * pixel, 0);
    const glm::vec3 down(0, -pixel, 0);
    return {.width = size.x,
            .height = size.y,
            .eye = eye,
            .top_left = Raised(way, 0) - right * (0.5F * size.x) - down * (horizon * size.y),
            .right = right,
            .down = down,
            .pixel_angle = pixel};
  }
};

// For a level camera: where a point is across and down the picture, from 0 to 1, and its depth.
glm::vec3 Projected(const Camera& camera, glm::vec3 point) {
  const glm::vec3 ray = point - camera.eye;
  const float depth = glm::dot(Level(ray), -Left(Level(camera.right))) / camera.pixel_angle;
  const glm::vec3 offset =
      (ray / std::max(depth, 0.01F) - camera.top_left) / (camera.pixel_angle * camera.pixel_angle);
  return {glm::dot(offset, camera.right) / static_cast<float>(camera.width),
          glm::dot(offset, camera.down) / static_cast<float>(camera.height), depth};
}

// The share of the subject that is in the picture, and in sight.
float Coverage(const Subject& subject, const Scenery& scenery, const Camera& camera) {
  float seen = 0;
  for (const auto& [at, weight, size] : subject.points) {
    const glm::vec3 place = Projected(camera, at);
    if (place.z < 1 || std::min(place.x, place.y) < 0.04F ||
        std::max(place.x, place.y + 0.04F) > 0.96F)
      continue;
    const float distance = glm::distance(at, camera.eye);
    const bool is_hidden = scenery.Blocked(
        {camera.eye, (at - camera.eye) / distance, 0, std::max(distance - size - 0.5F, 0.0F)});
    seen += weight * (is_hidden ? 0.15F : 1);
  }
  return seen;
}

// From 1, down the more that the subject is off the middle, and that things loom before it.
float Balance(const Subject& subject, const Camera& camera) {
  const glm::vec3 centre = Projected(camera, subject.centre);
  float looming = 0;
  for (const Subject::Point& top : subject.made) {
    const glm::vec3 place = Projected(camera, top.at);
    const float aside = std::abs(place.x - 0.5F);
    if (place.z < 0.5F || place.z > 0.65F * centre.z || aside > 0.55F || place.y > 1) continue;
    const float height =
        top.size / (place.z * camera.pixel_angle * static_cast<float>(camera.height));
    looming +=
        std::max(std::min(height, 1.1F - place.y) - 0.14F, 0.0F) * (aside < 0.36F ? 1 : 0.35F);
  }
  return (1 - std::min(std::abs(centre.x - 0.5F), 0.5F)) / (1 + 1.3F * std::min(looming, 1.0F));
}

// A kind counts by the root of its pixels, so that a hundred graves do not outvote the chapel.
float Score(const Subject& subject, const Scenery& scenery, const Camera& camera, float too_near) {
  std::map<std::string_view, float> kinds;
  float blocked = 0;
  // How empty each patch is: as its least empty pixel. Sky and far country are half so.
  std::array<float, size_t{kPatches} * kPatches> patches{};
  patches.fill(1);
  const float middle = Projected(camera, subject.centre).y * static_cast<float>(camera.height);
  LookThrough(camera, scenery, [&](glm::ivec2 at, const Ray& ray, const std::optional<Hit>& hit) {
    float& empty =
        patches[at.y * kPatches / camera.height * kPatches + at.x * kPatches / camera.width];
    if (!hit) {
      if (static_cast<float>(at.y) < middle) empty = std::min(empty, 0.45F);
      kinds["sky"] += ray.direction.y > 0 ? 0.25F : 0;
      return;
    }
    const Piece& piece = *hit->instance->piece;
    const bool is_ground =
        piece.kind == Kind::kTerrain || piece.kind == Kind::kFloor || piece.kind == Kind::kWater;
    const float below = -ray.direction.y * hit->distance;
    if ((!is_ground || below < 0.5F) && hit->distance < too_near) blocked += 1;
    if (piece.kind == Kind::kTerrain && !subject.is_wooded && hit->distance < kLoomingGround)
      blocked += 0.4F;
    if (piece.category == kCutEdge) return;
    if (!is_ground || hit->facet.y < 0.8F || piece.category == kMarkings)
      empty = std::min(empty, piece.soft ? 0.4F : 0);
    if (piece.kind == Kind::kWater) empty = std::min(empty, 0.3F);
    if (piece.kind == Kind::kTerrain) {
      kinds[hit->facet.y < 0.7F ? "cliff" : "ground"] += hit->facet.y < 0.7F ? 4 : 0.5F;
    } else if (piece.kind == Kind::kObject) {
      const bool is_behind = piece.has_front && glm::dot(hit->instance->turn[2], ray.direction) > 0;
      kinds[piece.category] += piece.wild || piece.soft
                                   ? 0.3F
                                   : piece.prominence * piece.prominence * (is_behind ? 0.5F : 1);
    } else {
      // Doors are on the fronts of buildings.
      kinds[NameOf(piece.kind)] += piece.kind == Kind::kDoor     ? 60
                                   : piece.kind == Kind::kWater  ? 4
                                   : piece.kind == Kind::kFloor  ? 2
                                   : piece.kind == Kind::kWindow ? 4
                                                                 : 1;
    }
  });
  float richness = 1;
  for (const auto& [kind, worth] : kinds) richness += std::sqrt(worth);
  // The more of it is cut off, the worse.
  const float summit = subject.summit ? Projected(camera, *subject.summit).y : 1;
  if (summit < kSkyOverIt / 3) richness /= 2 - 5 * std::min(summit, 0.0F);
  if (subject.ceiling && camera.eye.y > *subject.ceiling) richness /= 3;
  const float clear = 1 - blocked / static_cast<float>(camera.width * camera.height);
  const float full =
      1 - 0.85F * std::accumulate(patches.begin(), patches.end(), 0.0F) / patches.size();
  return richness * full * Balance(subject, camera) *
         std::pow(0.05F + Coverage(subject, scenery, camera), 1.5F) * std::pow(clear, 4.0F);
}

// From the mouth of a street, a canal or a gorge, and from a little way into it.
void AddViewsAlong(const Land& land, const Subject& subject, const std::vector<glm::vec3>& points,
                   std::vector<View>& views) {
  const Course course(
      points.front().z < points.back().z ? std::vector(points.rbegin(), points.rend()) : points);
  const glm::vec2 entering =
      Level(Turn({.yaw = static_cast<float>(land.stated.entrance().yaw())})[2]);
  if (course.length() < 2 * kLeastRadius || views.size() > kMostViews) return;
  const bool is_street = land.lots.size() >= kLinedStreet;
  // From outside a street, the blank side of its first house would fill half the picture.
  for (const float run : {is_street ? 6.0F : -4.0F, 3.0F, 9.0F}) {
    const glm::vec2 way = glm::normalize(Level(course.At(2 * kLeastRadius) - course.At(0)));
    glm::vec3 at = course.At(0) + Raised(way * run, 0);
    at.y = std::max(at.y, land.GroundAt(Level(at)));
    if (!is_street && glm::dot(Level(subject.centre - at), way) < 1.2F * subject.radius && run > 0)
      break;
    const float favour = glm::dot(way, entering) < 0.7F ? 0.8F : is_street ? 2.1F : 1.05F;
    for (const auto& [height, horizon] : {std::pair(3.2F, 0.55F), {6.0F, 0.42F}}) {
      for (const float swing : {-9.0F, 9.0F}) {
        views.push_back({at + glm::vec3(0, subject.is_wooded ? kUnderCrowns : height, 0),
                         Level(Turn({.yaw = YawOf(way) + swing})[2]), horizon, favour,
                         2 * kEyeLevel});
      }
    }
  }
}

// From over the stands, and best aslant, since from outside only their backs would be seen.
std::vector<View> ViewsFromRim(const Subject& subject) {
  std::vector<View> views;
  for (size_t i = 0; i < subject.rim.size(); i += 1 + subject.rim.size() / kMostStands) {
    const glm::vec3 top = subject.rim[i];
    const glm::vec2 way = glm::normalize(Level(subject.centre - top));
    const float favour = std::min(std::abs(way.x), std::abs(way.y)) > 0.3F ? 1 : 0.6F;
    const glm::vec3 over_seats = top + Raised(4.0F * way, 0.35F * (subject.centre.y - top.y));
    for (const glm::vec3 eye : {top + glm::vec3(0, 1, 0), over_seats}) {
      for (const float horizon : {0.15F, 0.23F})
        views.push_back({eye, way, horizon, favour, 2 * kEyeLevel});
    }
  }
  return views;
}

// Whether the ground, as it goes on beyond the site, would hide the subject's middle or its lake.
bool IsTooLow(const Land& land, const Subject& subject, glm::vec3 eye) {
  constexpr float kOverHeldWater = 6;  // Metres.
  constexpr int kSamples = 12;
  if (subject.held_water && eye.y < *subject.held_water + kOverHeldWater) return true;
  for (int i = 0; i < kSamples; ++i) {
    const glm::vec3 at = glm::mix(eye, subject.centre, static_cast<float>(i) / kSamples);
    const glm::vec2 edge = glm::clamp(Level(at), land.low(), land.high());
    if (edge != Level(at) && at.y < land.GroundAt(edge)) return true;
  }
  return false;
}

// Up and down a chasm, from a little above the bridge over it.
void AddViewsOfChasm(const Land& land, const v1::Way& bridge, std::vector<View>& views) {
  constexpr float kLeastChasm = 6;  // Metres deep.
  const Course course(PointsOf(bridge.course()));
  if (course.empty() || views.size() > kMostViews) return;
  const glm::vec3 middle = course.At(course.length() / 2);
  if (middle.y < land.GroundAt(Level(middle)) + kLeastChasm) return;
  for (int swing = 6; swing < 360; swing += 12) {
    const glm::vec2 way = Level(Turn({.yaw = static_cast<float>(swing)})[2]);
    for (const float distance : {17.0F, 25.0F}) {
      const glm::vec3 eye = middle + Raised(-way * distance, 0.17F * distance);
      if (land.GroundAt(Level(eye)) < middle.y - kLeastChasm)
        views.push_back({eye, way, 0.26F, 3, 2 * kEyeLevel});
    }
  }
}

// The best few, by thumbnails of that width.
std::vector<View> Best(const std::vector<View>& views, size_t count, int width,
                       const Subject& subject, const Scenery& scenery, glm::ivec2 size,
                       const Workers& workers) {
  const glm::ivec2 small(width, std::clamp(width * size.y / size.x, kPatches, 2 * width));
  std::vector<std::pair<float, int>> scores(views.size());
  ParallelFor(static_cast<int>(views.size()), workers.threads, [&](int i, int) {
    const View& view = views[i];
    scores[i] = {-view.favour * Score(subject, scenery, view.CameraOf(small), view.too_near), i};
  });
  std::ranges::sort(scores);
  std::vector<View> best;
  for (size_t i = 0; i < std::min(count, views.size()); ++i)
    best.push_back(views[scores[i].second]);
  return best;
}

// Chooses among all in small thumbnails. The finalists are then panned, and moved by `step` metres.
Camera Choose(const std::vector<View>& views, float step, const Subject& subject,
              const Scenery& scenery, glm::ivec2 size, const Workers& workers) {
  std::vector<View> near;
  for (const View& view :
       Best(views, kFinalists, kThumbnail / 2, subject, scenery, size, workers)) {
    near.push_back(view);
    for (const float side : {-1.0F, 1.0F}) {
      near.emplace_back(view).way = Level(Turn({.yaw = YawOf(view.way) + 6 * side})[2]);
      near.emplace_back(view).horizon += 0.06F * side;
      if (step == 0) continue;
      near.emplace_back(view).eye += Raised(Left(view.way) * (step * side), 0);
      near.emplace_back(view).eye += Raised(view.way * (step * side), 0);
    }
  }
  return Best(near, 1, kThumbnail, subject, scenery, size, workers)[0].CameraOf(size);
}

}  // namespace

Camera ChooseOutlook(const Site& site, const Subject& subject, const Scenery& scenery,
                     glm::ivec2 size, const Workers& workers) {
  // How steeply it looks down on the subject's centre, and where that puts the horizon.
  struct Slant {
    float drop, horizon, favour;
  };
  constexpr std::array<Slant, 5> kSlants = {{{0.33F, 0.18F, 0.86F},
                                             {0.25F, 0.28F, 1},
                                             {0.16F, 0.44F, 1},
                                             {0.08F, 0.66F, 0.92F},
                                             {0.03F, 0.86F, 0.75F}}};
  const Land& land = *site.land;
  // Rooms are seen only from above their walls.
  constexpr std::array<Slant, 2> kSteep = {{{0.5F, -0.08F, 1}, {0.65F, -0.3F, 1}}};
  const bool is_opened = HasEnteredHouse(land);
  if (!subject.rim.empty() && !is_opened)
    return Choose(ViewsFromRim(subject), 0, subject, scenery, size, workers);
  const float aspect = std::min(static_cast<float>(size.y) / static_cast<float>(size.x), 0.75F);
  std::vector<View> views;
  for (const float swing : {10.0F, 26.0F, 48.0F, 75.0F, 115.0F, 155.0F}) {
    for (const float side : {1.0F, -1.0F}) {
      const float yaw = static_cast<float>(land.stated.entrance().yaw()) + side * swing;
      const glm::vec2 way = Level(Turn({.yaw = yaw})[2]);
      for (const float radii : {1.15F, 1.45F, 1.8F, 2.2F}) {
        for (const auto& [drop, horizon, favour] :
             is_opened ? std::span<const Slant>(kSteep) : kSlants) {
          float distance = radii * subject.radius * (is_opened ? 1.25F : 1);
          // The farthest takes in the top of the tallest thing.
          if (radii > 2 && subject.summit && !is_opened) {
            const glm::vec3 top = *subject.summit - subject.centre;
            const float rise = (horizon - kSkyOverIt) * 2 * kHalfWidth * aspect;
            distance =
                std::max(distance, (top.y - rise * glm::dot(Level(top), way)) / (rise + drop));
          }
          // From farther off, the subject would be lost in its surroundings.
          const float nearness = std::min(2.6F * subject.radius / distance, 1.0F);
          const glm::vec2 at = Level(subject.centre) - way * distance;
          if (subject.is_wooded && (horizon < 0.4F || horizon > 0.7F)) continue;
          const float y = subject.is_wooded
                              ? std::max(land.SurfaceAt(at), subject.centre.y) + kUnderCrowns
                              : std::max(subject.centre.y + drop * distance,
                                         land.SurfaceAt(at) + 2 * kEyeLevel);
          // Nature has more depth from low down.
          const float high = land.stated.horizon() == v1::Land::MOUNTAINS ? 0.62F : 0.8F;
          // And a valley is seen from its floor, and not over its side.
          const float lifted = std::max(y - subject.centre.y - drop * distance - 4, 0.0F);
          const float depth = subject.is_made ? 1 : (horizon < 0.3F ? high : 1) / (1 + lifted / 6);
          views.push_back({Raised(at, y), way, horizon,
                           favour * nearness * depth * (1 - std::abs(swing - 26) / 240),
                           0.7F * subject.radius});
        }
      }
    }
  }
  if (is_opened) return Choose(views, 0.14F * subject.radius, subject, scenery, size, workers);
  for (const v1::Way& way : land.stated.ways()) {
    if (way.kind() == v1::Way::BRIDGE && !subject.is_made) AddViewsOfChasm(land, way, views);
    if (way.width() > 2 || way.kind() == v1::Way::STREET)
      AddViewsAlong(land, subject, PointsOf(way.course()), views);
  }
  // And up the middle, where there may be only water.
  const float middle = subject.centre.x;
  AddViewsAlong(
      land, subject,
      {{middle, subject.centre.y, land.high().y}, {middle, subject.centre.y, land.low().y}}, views);
  for (View& view : views) view.favour *= IsTooLow(land, subject, view.eye) ? 0.25F : 1;
  return Choose(views, 0.14F * subject.radius, subject, scenery, size, workers);
}

Camera ChooseWalkersView(const Site& site, const Subject& subject, const Scenery& scenery,
                         glm::ivec2 size, const Workers& workers) {
  const Land& land = *site.land;
  const v1::Position& entrance = land.stated.entrance().position();
  std::vector<glm::vec3> stands = {glm::vec3(entrance.x(), entrance.y(), entrance.z())};
  for (const v1::Way& way : land.stated.ways()) {
    const Course course(PointsOf(way.course()));
    for (int i = 0; static_cast<float>(4 * i + 2) < course.length(); ++i)
      stands.push_back(course.At(static_cast<float>(4 * i + 2)));
  }
  for (int i = 0; i < 8; ++i) {
    const glm::vec3 at = subject.centre + Turn({.yaw = 45.0F * i})[2] * subject.radius;
    const CoverMap::Sample& sample = land.covers.Nearest(Level(at));
    const auto is_within = [&](const Lot& lot) { return lot.Footprint().Contains(Level(at)); };
    if (sample.water < 0 && glm::clamp(Level(at), land.low(), land.high()) == Level(at) &&
        std::ranges::none_of(land.lots, is_within)) {
      stands.push_back(Raised(Level(at), land.GroundAt(Level(at))));
    }
  }
  std::ranges::stable_sort(stands, {}, [&](glm::vec3 at) {
    return std::abs(glm::distance(at, subject.centre) - subject.radius);
  });
  stands.resize(std::min<size_t>(stands.size(), kMostStands));
  std::vector<View> views;
  for (glm::vec3 at : stands) {
    at.y = std::max(at.y, land.SurfaceAt(Level(at))) + kEyeLevel;
    for (const float swing : {-16.0F, 0.0F, 16.0F}) {
      const float yaw = YawOf(Level(subject.centre - at)) + swing;
      views.push_back({at, Level(Turn({.yaw = yaw})[2]), 0.54F, 1, 2 * kEyeLevel});
    }
  }
  return Choose(views, 0, subject, scenery, size, workers);
}

bool Hides(const Instance& plant, const Subject& subject, const Camera& camera) {
  const Piece& piece = *plant.piece;
  const glm::vec3 size = plant.shape->bounds.size() * piece.scale;
  const float radius = std::max(size.x, size.z) / 2;
  if (glm::distance(Level(piece.position), Level(camera.eye)) < radius + 2)
    return plant.top() > camera.eye.y - 3;
  const glm::vec3 centre = Projected(camera, subject.centre);
  const glm::vec3 top = Projected(camera, Raised(Level(piece.position), plant.top()));
  if (top.z < -radius || top.z > centre.z + subject.radius / 2) return false;
  if (subject.is_wooded && camera.eye.y < piece.position.y + kUnderCrowns + 1.5F) {
    const float aside =
        std::abs(top.x - 0.5F) * top.z * camera.pixel_angle * static_cast<float>(camera.width);
    return top.z < 0.75F * centre.z && aside < 1.5F + 0.5F * radius;
  }
  if (subject.landmarks.contains(piece.category) && top.z > 0.55F * centre.z) return false;
  const float half =
      radius / std::max(top.z, 1.0F) / (camera.pixel_angle * static_cast<float>(camera.width));
  // Trees may frame the picture at its sides, and rise a little into it from below.
  const bool is_across =
      std::abs(top.x - 0.5F) - 0.8F * half < (top.z < 0.45F * centre.z ? 0.46F : 0.33F);
  if (!is_across || top.y > centre.y + 0.22F) return false;
  if (top.z < (subject.is_made ? 0.8F : 0.58F) * centre.z) return true;
  float hidden = 0;
  for (const auto& [at, weight, size_of_it] : subject.points) {
    const glm::vec3 place = Projected(camera, at);
    if (place.z > top.z && place.y > top.y && std::abs(place.x - top.x) < 1.1F * half)
      hidden += weight;
  }
  return hidden > (subject.is_made ? 0.09F : 0.2F);
}

}  // namespace diorama::renderer
