#include "services/renderer/land/outlook.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kTall = 2.4F;
constexpr float kEyeLevel = 1.65F;
constexpr float kLeastRadius = 8;
constexpr float kMostRadius = 48;

constexpr float kHalfWidth = 0.62F;  // Of the picture, one metre from the eye: a lens of 29 mm.
constexpr float kSkyOverIt = 0.06F;  // Over the tallest thing, as a share of the picture.
constexpr float kDefining = 0.06F;  // A thing with this share of the subject must not lose its top.
constexpr float kMostOfIt = 0.8F;   // The share of the subject that its radius holds.
constexpr size_t kMostPoints = 240;
constexpr size_t kStreetful = 4;  // Of so many buildings, it is the fronts that must be seen.
constexpr float kProminent = 2;   // Among the first few things that are listed for the place.
constexpr size_t kMostViews = 220;
constexpr int kMostStands = 40;
constexpr int kProbes = 24;  // Along each side of the site, for its water and cliffs.
constexpr glm::ivec2 kThumbnail(48, 27);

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

void AddThings(const Site& site, Subject& subject) {
  std::vector<glm::vec3> sizes;
  for (const Mesh& mesh : site.things.meshes) sizes.push_back(BoundsOf(mesh).size());
  std::map<std::string_view, float> counts;
  for (const Piece& piece : site.things.pieces) ++counts[piece.category];
  for (const Piece& piece : site.things.pieces) {
    const glm::vec3 size = sizes[piece.mesh] * piece.scale;
    const bool is_landmark = piece.wild && size.y > kTall &&
                             counts[piece.category] <= kFewOfAKind && piece.prominence > kProminent;
    if (is_landmark) subject.landmarks.insert(piece.category);
    if ((piece.wild && !is_landmark) || piece.soft || !piece.space->is_open()) continue;
    const float weight =
        piece.prominence * std::min(glm::length(size), 12.0F) / std::sqrt(counts[piece.category]);
    subject.points.push_back(
        {piece.position + glm::vec3(0, size.y, 0), weight, glm::length(size) / 2});
  }
}

void AddBuildings(const Land& land, Subject& subject) {
  for (const Lot& lot : land.lots) {
    const Bounds& box = lot.house->bounds;
    if (box.low.x > box.high.x) continue;
    const float weight =
        1.5F * glm::length(box.size()) / std::sqrt(static_cast<float>(land.lots.size()));
    const glm::vec3 top = InSite(lot.frame, Raised(Level(box.centre()), box.high.y));
    const float size = glm::length(Level(box.size())) / 2;
    const bool is_one_of_many = land.lots.size() >= kStreetful;
    const float whole = is_one_of_many ? weight / 4 : weight;
    subject.points.push_back({top, whole, size});
    for (const glm::vec3 corner : CornersInSite(lot.frame, box)) {
      if (corner.y >= top.y) continue;
      subject.points.push_back({Raised(Level(corner), static_cast<float>(lot.stated->level()) + 1),
                                whole / 4, 2 * size});
    }
    const std::vector<const Doorway*> doors = OuterDoorsOf(*lot.house->site);
    if (doors.empty()) continue;
    // A doorway's frame faces in.
    const Piece& door = doors.front()->frame;
    subject.points.push_back({InSite(lot.frame, InSite(door, {0, kEyeLevel, -1.5F})), weight, 1});
    subject.fronts -= weight * Level(Turn({.yaw = lot.frame.yaw + door.yaw})[2]);
  }
}

// Water, cliffs, bridges and painted lines, and a little of all the ground.
void AddGround(const Land& land, Subject& subject) {
  std::array<std::vector<glm::vec3>, 4> kinds;
  constexpr std::array kWeights = {5.0F, 16.0F, 12.0F, 22.0F};
  auto& [ground, water, cliff, built] = kinds;
  for (int i = 0; i < kProbes * kProbes; ++i) {
    const glm::vec2 at = glm::mix(land.low(), land.high(),
                                  (glm::vec2(i % kProbes, i / kProbes) + 0.5F) / float{kProbes});
    const CoverMap::Sample& sample = land.covers.Nearest(at);
    const float y = land.GroundAt(at);
    if (sample.level > y) {
      if (sample.level < y + 1.2F) water.push_back(Raised(at, sample.level + 0.2F));
    } else if (SmoothNormal(land.heights, at).y < 0.7F) {
      cliff.push_back(Raised(at, y + 1));
    } else if (i % 7 == 0) {
      ground.push_back(Raised(at, y + 0.5F));
    }
  }
  for (const v1::Way& way : land.stated.ways()) {
    if (way.kind() != v1::Way::BRIDGE && way.kind() != v1::Way::PIER) continue;
    for (const glm::vec3 at : PointsOf(way.course())) built.push_back(at + glm::vec3(0, 1.2F, 0));
  }
  for (const v1::Marking& marking : land.stated.markings()) {
    const glm::vec2 at = Level(PointsOf(marking.line())[0]);
    built.push_back(Raised(at, land.SurfaceAt(at) + 0.3F));
  }
  for (size_t kind = 0; kind < kinds.size(); ++kind) {
    const float each = kWeights[kind] / std::max(static_cast<float>(kinds[kind].size()), 4.0F);
    for (const glm::vec3 at : kinds[kind]) subject.points.push_back({at, each});
  }
}

// The share of the subject that is in the picture, and in sight.
float Coverage(const Subject& subject, const Scenery& scenery, const Camera& camera) {
  float seen = 0;
  for (const auto& [at, weight, size] : subject.points) {
    const glm::vec3 place = Projected(camera, at);
    if (place.z < 1 || std::min({place.x, place.y - 0.02F}) < 0.02F ||
        std::max(place.x, place.y) > 0.97F)
      continue;
    const float distance = glm::distance(at, camera.eye);
    const bool is_hidden = scenery.Blocked(
        {camera.eye, (at - camera.eye) / distance, 0, std::max(distance - size - 0.5F, 0.0F)});
    seen += weight * (is_hidden ? 0.15F : 1);
  }
  return seen;
}

// A kind counts by the root of its pixels, so that a hundred graves do not outvote the chapel.
float Score(const Subject& subject, const Scenery& scenery, const Camera& camera, float too_near) {
  std::map<std::string_view, float> kinds;
  float blocked = 0;
  for (int y = 0; y < camera.height; ++y) {
    for (int x = 0; x < camera.width; ++x) {
      const Ray ray{camera.eye, camera.Through(x + 0.5F, y + 0.5F)};
      const std::optional<Hit> hit = scenery.Nearest(ray);
      if (!hit) {
        kinds["sky"] += ray.direction.y > 0 ? 0.25F : 0;
        continue;
      }
      const Piece& piece = *hit->instance->piece;
      const bool is_ground =
          piece.kind == Kind::kTerrain || piece.kind == Kind::kFloor || piece.kind == Kind::kWater;
      const float below = -ray.direction.y * hit->distance;
      if ((!is_ground || below < 0.5F) && hit->distance < too_near) blocked += 1;
      if (piece.category == kCutEdge) continue;
      if (piece.kind == Kind::kTerrain) {
        kinds[hit->facet.y < 0.7F ? "cliff" : "ground"] += hit->facet.y < 0.7F ? 4 : 0.5F;
      } else if (piece.kind == Kind::kObject) {
        const bool is_behind =
            piece.has_front && glm::dot(hit->instance->turn[2], ray.direction) > 0;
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
    }
  }
  float richness = 1;
  for (const auto& [kind, worth] : kinds) richness += std::sqrt(worth);
  // The more of it is cut off, the worse.
  const float summit = subject.summit ? Projected(camera, *subject.summit).y : 1;
  if (summit < kSkyOverIt / 3) richness /= 2 - 5 * std::min(summit, 0.0F);
  const float clear = 1 - blocked / static_cast<float>(camera.width * camera.height);
  return richness * std::pow(0.05F + Coverage(subject, scenery, camera), 1.3F) *
         std::pow(clear, 4.0F);
}

// From the mouth of a street, a canal or a gorge, and from a little way into it.
void AddViewsAlong(const Land& land, const std::vector<glm::vec3>& points,
                   std::vector<View>& views) {
  const Course course(
      points.front().z < points.back().z ? std::vector(points.rbegin(), points.rend()) : points);
  const glm::vec2 entering =
      Level(Turn({.yaw = static_cast<float>(land.stated.entrance().yaw())})[2]);
  if (course.length() < 2 * kLeastRadius || views.size() > kMostViews) return;
  for (const float run : {-6.0F, 1.0F}) {
    const glm::vec2 way = glm::normalize(Level(course.At(2 * kLeastRadius) - course.At(0)));
    const glm::vec3 at = course.At(0) + Raised(way * run, 0);
    for (const auto& [height, horizon] : {std::pair(3.2F, 0.55F), {7.0F, 0.38F}}) {
      for (const float swing : {-9.0F, 9.0F}) {
        views.push_back({at + glm::vec3(0, height, 0), Level(Turn({.yaw = YawOf(way) + swing})[2]),
                         horizon, glm::dot(way, entering) > 0.7F ? 1.05F : 0.8F, kEyeLevel});
      }
    }
  }
}

Camera Best(const std::vector<View>& views, const Subject& subject, const Scenery& scenery,
            glm::ivec2 size, const Workers& workers) {
  const glm::ivec2 small(kThumbnail.x,
                         std::clamp(kThumbnail.x * size.y / size.x, 4, 4 * kThumbnail.y));
  std::vector<float> scores(views.size());
  ParallelFor(static_cast<int>(views.size()), workers.threads, [&](int i, int) {
    scores[i] =
        views[i].favour * Score(subject, scenery, views[i].CameraOf(small), views[i].too_near);
  });
  return views[std::ranges::max_element(scores) - scores.begin()].CameraOf(size);
}

}  // namespace

Subject SubjectOf(const Site& site) {
  const Land& land = *site.land;
  Subject subject;
  AddThings(site, subject);
  AddBuildings(land, subject);
  float made = 0;
  for (const auto& point : subject.points) made += point.weight;
  AddGround(land, subject);
  std::vector<Subject::Point>& points = subject.points;
  const glm::vec2 middle = (land.low() + land.high()) / 2.0F;
  points.push_back({Raised(middle, land.GroundAt(middle) + 1), 1});
  float total = 0;
  for (const auto& point : points) total += point.weight;
  subject.is_made = made > total / 2;
  // An even draw by weight stands for them all.
  std::vector<Subject::Point> drawn;
  float owed = 0.5F;
  for (const auto& [at, weight, size] : points) {
    owed += weight / total * kMostPoints;
    if (owed >= 1) drawn.push_back({at, std::floor(owed) / kMostPoints, size});
    owed -= std::floor(owed);
  }
  points = std::move(drawn);
  for (const auto& point : points) subject.centre += point.at * point.weight;
  subject.centre.y = land.SurfaceAt(Level(subject.centre));
  subject.centre.y = std::max(subject.centre.y, land.covers.Nearest(Level(subject.centre)).level);
  const auto& highest = *std::ranges::max_element(points, {}, [&](const Subject::Point& point) {
    return point.weight > kDefining ? point.at.y : subject.centre.y;
  });
  if (highest.weight > kDefining && land.lots.size() < kStreetful) subject.summit = highest.at;
  const auto away = [&](const Subject::Point& point) {
    return glm::distance(point.at, subject.centre);
  };
  std::ranges::stable_sort(points, {}, away);
  float held = 0;
  for (size_t i = 0; i < points.size() && held < kMostOfIt; held += points[i++].weight) {
    subject.radius = away(points[i]);
  }
  subject.radius = std::clamp(subject.radius, kLeastRadius, kMostRadius);
  return subject;
}

bool IsTall(const Instance& thing) {
  const Piece& piece = *thing.piece;
  return piece.wild && !piece.prop && thing.shape->bounds.size().y * piece.scale.y > kTall;
}

Camera ChooseOutlook(const Site& site, const Subject& subject, const Scenery& scenery,
                     glm::ivec2 size, const Workers& workers) {
  // How steeply it looks down on the subject's centre, and where that puts the horizon.
  struct Slant {
    float drop, horizon, favour;
  };
  constexpr std::array<Slant, 4> kSlants = {
      {{0.33F, 0.17F, 0.97F}, {0.26F, 0.25F, 1}, {0.16F, 0.44F, 0.9F}, {0.08F, 0.68F, 0.8F}}};
  const Land& land = *site.land;
  const float aspect = std::min(static_cast<float>(size.y) / static_cast<float>(size.x), 0.75F);
  std::vector<View> views;
  for (const float swing : {10.0F, 26.0F, 48.0F, 75.0F, 115.0F, 155.0F}) {
    for (const float side : {1.0F, -1.0F}) {
      const float yaw = static_cast<float>(land.stated.entrance().yaw()) + side * swing;
      const glm::vec2 way = Level(Turn({.yaw = yaw})[2]);
      for (const float radii : {1.25F, 1.6F, 2.1F}) {
        for (const auto& [drop, horizon, favour] : kSlants) {
          float distance = radii * subject.radius;
          // The farthest takes in the top of the tallest thing.
          if (radii > 2 && subject.summit) {
            const glm::vec3 top = *subject.summit - subject.centre;
            const float rise = (horizon - kSkyOverIt) * 2 * kHalfWidth * aspect;
            distance =
                std::max(distance, (top.y - rise * glm::dot(Level(top), way)) / (rise + drop));
          }
          const glm::vec2 at = Level(subject.centre) - way * distance;
          const float y =
              std::max(subject.centre.y + drop * distance, land.SurfaceAt(at) + 2 * kEyeLevel);
          views.push_back({Raised(at, y), way, horizon, favour * (1 - std::abs(swing - 22) / 360),
                           0.7F * subject.radius});
        }
      }
    }
  }
  for (const v1::Way& way : land.stated.ways()) {
    if (way.width() > 2 || way.kind() == v1::Way::STREET)
      AddViewsAlong(land, PointsOf(way.course()), views);
  }
  // And up the middle, where there may be only water.
  const float middle = subject.centre.x;
  AddViewsAlong(
      land, {{middle, subject.centre.y, land.high().y}, {middle, subject.centre.y, land.low().y}},
      views);
  return Best(views, subject, scenery, size, workers);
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
  return Best(views, subject, scenery, size, workers);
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
  if (subject.landmarks.contains(piece.category) && top.z > 0.55F * centre.z) return false;
  const float half =
      radius / std::max(top.z, 1.0F) / (camera.pixel_angle * static_cast<float>(camera.width));
  // Trees may frame the picture at its sides, and rise a little into it from below.
  const bool is_across =
      std::abs(top.x - 0.5F) - 0.8F * half < (top.z < 0.45F * centre.z ? 0.46F : 0.33F);
  if (!is_across || top.y > centre.y + 0.22F) return false;
  if (top.z < (subject.is_made ? 0.8F : 0.68F) * centre.z) return true;
  float hidden = 0;
  for (const auto& [at, weight, size_of_it] : subject.points) {
    const glm::vec3 place = Projected(camera, at);
    if (place.z > top.z && place.y > top.y && std::abs(place.x - top.x) < 1.1F * half)
      hidden += weight;
  }
  return hidden > (subject.is_made ? 0.09F : 0.2F);
}

}  // namespace diorama::renderer
