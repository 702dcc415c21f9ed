#include "services/renderer/land/subject.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "common/words.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/land/opened_houses.h"
#include "services/renderer/shell/outside.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kTall = 2.4F;
constexpr float kMostRadius = 48;
constexpr float kLeastGrounds = 10;  // The radius that is shown round a building.
constexpr float kMostInWoods = 12;
constexpr float kTimber = 4;
constexpr float kLarge = 7;
constexpr float kDoorstep = 6;
constexpr float kHighestFrontage = 14;
constexpr float kCropRow = 1.8F;   // The least length of a piece of one.
constexpr float kDeepestLook = 2;  // Under the entrance.
constexpr float kLeastPeak = 10;   // Over the site's edges.

constexpr float kWooded = 0.016F;          // Trees for each m².
constexpr float kMostForBuildings = 2.2F;  // Times what the things weigh,
constexpr float kLeastForBuildings = 50;   // or this.
constexpr float kFieldful = 0.12F;  // Metres of crop row for each m² of a site that is a field.
constexpr float kField = 60;        // Its weight.
constexpr float kDefining = 0.06F;  // A thing with this share of the subject must not lose its top.
constexpr float kMostOfIt = 0.8F;   // The share of the subject that its radius holds.
constexpr size_t kMostPoints = 240;
constexpr size_t kStreetful = 4;  // Of so many buildings, it is the fronts that must be seen.
constexpr float kProminent = 2;   // Among the first few things that are listed for the place.
constexpr float kChief = 2;  // How much more the chief building counts, and its neighbours less.
constexpr int kProbes = 24;  // Along each side of the site, for its water and cliffs.

// Whether people come to its door: it is on paving, or a way ends near it.
bool IsVisited(const Land& land, const Lot& lot) {
  const Region near = lot.Footprint().Grown(kDoorstep);
  return land.covers.covers()[0].is_laid ||
         std::ranges::any_of(land.stated.ways(), [&](const v1::Way& way) {
           const std::vector<glm::vec3> points = PointsOf(way.course());
           return near.Contains(Level(points.front())) || near.Contains(Level(points.back()));
         });
}

// The first building, if it is visited, no other is of its kind and none is much larger.
bool HasChief(const Land& land) {
  if (land.lots.empty() || land.lots.size() > 2 * kStreetful || !IsVisited(land, land.lots.front()))
    return false;
  const Lot& first = land.lots.front();
  return std::none_of(land.lots.begin() + 1, land.lots.end(), [&](const Lot& lot) {
    return lot.stated->place().name() == first.stated->place().name() ||
           lot.house->footprint.Area() > 1.3F * first.house->footprint.Area();
  });
}

// Whether they cover so much of the site that they are its subject. They then count as one.
bool AddCrops(const Site& site, const std::vector<glm::vec3>& sizes, Subject& subject) {
  std::vector<Subject::Point> tops;
  float length = 0;
  for (const Piece& piece : site.things.pieces) {
    const glm::vec3 size = sizes[piece.mesh] * piece.scale;
    if (!piece.soft || size.x < kCropRow || (size.x < 1.6F * size.z && size.x < 2 * kCropRow))
      continue;
    tops.push_back({piece.position + glm::vec3(0, size.y, 0), size.x * std::max(size.z, 1.0F), 2});
    length += tops.back().weight;
  }
  if (length < kFieldful * site.land->heights.width() * site.land->heights.depth()) return false;
  for (const auto& [at, weight, size] : tops)
    subject.points.push_back({at, kField * weight / length, size});
  return true;
}

bool HasTreesThroughout(const Site& site, const std::vector<glm::vec3>& sizes) {
  const glm::vec2 middle = (site.land->low() + site.land->high()) / 2.0F;
  const glm::vec2 half = 0.3F * (site.land->high() - site.land->low());
  const auto trees = std::ranges::count_if(site.things.pieces, [&](const Piece& piece) {
    return piece.wild && sizes[piece.mesh].y * piece.scale.y > kTimber &&
           glm::all(glm::lessThan(glm::abs(Level(piece.position) - middle), half)) &&
           HasLeaves(site.things.meshes[piece.mesh]);
  });
  return static_cast<float>(trees) > kWooded * 4 * half.x * half.y;
}

// A mountain within the site, which is to be seen from its foot.
std::optional<glm::vec3> PeakOf(const Land& land) {
  glm::vec3 peak(0, kDry, 0);
  float rim = kDry;
  for (int i = 0; i < kProbes * kProbes; ++i) {
    const glm::ivec2 probe(i % kProbes, i / kProbes);
    const glm::vec2 at = glm::mix(land.low(), land.high(), glm::vec2(probe) / (kProbes - 1.0F));
    const float y = land.GroundAt(at);
    if (probe.x % (kProbes - 1) == 0 || probe.y == kProbes - 1) rim = std::max(rim, y);
    if (y > peak.y) peak = Raised(at, y);
  }
  const glm::vec2 behind(peak.x, land.low().y);
  rim = std::max(rim, land.GroundAt(behind));
  return peak.y > rim + kLeastPeak ? std::optional(peak) : std::nullopt;
}

void AddThings(const Site& site, const std::vector<glm::vec3>& sizes, Subject& subject) {
  std::map<std::string_view, float> counts;
  for (const Piece& piece : site.things.pieces) ++counts[piece.category];
  for (const Piece& piece : site.things.pieces) {
    const glm::vec3 size = sizes[piece.mesh] * piece.scale;
    // A lone tree is as likely to be chance as design.
    const bool is_landmark = piece.wild && size.y > kTall &&
                             !HasLeaves(site.things.meshes[piece.mesh]) &&
                             counts[piece.category] <= kFewOfAKind && piece.prominence > kProminent;
    if (is_landmark) subject.landmarks.insert(piece.category);
    if ((piece.wild && !is_landmark) || piece.soft || !piece.space->is_open()) continue;
    subject.made.push_back({piece.position + glm::vec3(0, size.y, 0), 1, size.y});
    // A mast or a lamp is tall, but there is little of it to see.
    const float bulk = std::min(glm::length(size), 2.2F * glm::length(Level(size)));
    const float weight =
        piece.prominence * std::min(bulk, 22.0F) / std::sqrt(counts[piece.category]);
    subject.points.push_back(
        {piece.position + glm::vec3(0, size.y, 0), weight, glm::length(size) / 2});
    // A large thing is to be seen whole.
    for (int i = 0; i < 4 && bulk > kLarge; ++i) {
      const glm::vec3 corner(i % 2 == 0 ? -0.45F : 0.45F, 0.05F, i < 2 ? -0.45F : 0.45F);
      subject.points.push_back(
          {piece.position + Turn(piece) * (corner * size), weight / 5, glm::length(size)});
    }
  }
}

// The tops of the large things that face `centre`, if there are some on every side of it.
std::vector<glm::vec3> RimOf(const Site& site, const std::vector<glm::vec3>& sizes,
                             glm::vec3 centre) {
  constexpr int kSides = 12;
  std::vector<glm::vec3> tops;
  std::set<int> sides;
  for (const Piece& piece : site.things.pieces) {
    const glm::vec3 size = sizes[piece.mesh] * piece.scale;
    const glm::vec2 inward = Level(centre - piece.position);
    if (!piece.has_front || size.y < kTall || glm::length(size) < kLarge ||
        glm::dot(Level(Turn(piece)[2]), inward) < 0.4F * glm::length(inward))
      continue;
    tops.push_back(piece.position + glm::vec3(0, size.y, 0));
    sides.insert(static_cast<int>((YawOf(inward) + 360) * kSides / 360) % kSides);
  }
  // One side may be its gate.
  if (std::ssize(sides) < kSides - 1) tops.clear();
  return tops;
}

void AddBuildings(const Land& land, bool is_field, Subject& subject) {
  const bool has_chief = HasChief(land);
  for (const Lot& lot : land.lots) {
    const Bounds& box = lot.house->bounds;
    if (box.low.x > box.high.x) continue;
    const bool is_chief = has_chief && &lot == land.lots.data();
    const bool is_backdrop = is_field || (land.lots.size() == 1 && !has_chief);
    const float worth = lot.house->is_entered ? 2 * kChief
                        : is_backdrop         ? 0.4F
                        : is_chief            ? kChief
                        : has_chief           ? 1.5F / kChief
                                              : 1.5F;
    const float weight =
        worth * glm::length(box.size()) / std::sqrt(static_cast<float>(land.lots.size()));
    const glm::vec3 top = InSite(
        lot.frame,
        Raised(Level(box.centre()),
               lot.house->is_entered ? static_cast<float>(lot.stated->level()) + 2 : box.high.y));
    const float size = glm::length(Level(box.size())) / 2;
    const bool is_one_of_many = land.lots.size() >= kStreetful && !is_chief;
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

// The front round the door that is nearest the middle, and what stands near it, as all the subject.
bool AddFrontage(const Land& land, Subject& subject) {
  const auto off_centre = [&](const Lot& lot) {
    return std::abs(2 * lot.frame.position.x + 2 * lot.house->bounds.centre().x - land.low().x -
                    land.high().x);
  };
  if (land.lots.empty() || HasEnteredHouse(land)) return false;
  const Lot& lot = *std::ranges::min_element(land.lots, {}, off_centre);
  const std::vector<const Doorway*> doors = OuterDoorsOf(*lot.house->site);
  if (doors.empty()) return false;
  const Piece& door = doors.front()->frame;
  const auto before_door = [&](glm::vec3 at) { return InSite(lot.frame, InSite(door, at)); };
  const float height = std::min(MassesOf(*lot.house->site).back().top + 1, kHighestFrontage);
  const float width = land.lots.size() < kStreetful ? lot.house->bounds.size().x : 0;
  subject.radius = std::max(2.4F + 0.75F * height, 0.55F * width);
  std::erase_if(subject.points, [&](const Subject::Point& point) {
    return glm::distance(point.at, before_door({})) > subject.radius;
  });
  for (int i = 0; i < 9; ++i) {
    const glm::vec2 at(0.7F * subject.radius * (i % 3 - 1),
                       0.2F + height * static_cast<float>(i - i % 3) / 6);
    subject.points.push_back({before_door({at, -0.5F}), kLeastForBuildings / 4, 2});
  }
  // The ground before it is to be seen too, and the roof of a low one.
  subject.points.push_back(
      {before_door({0, 0.2F, -0.7F * subject.radius}), kLeastForBuildings / 2, 2});
  if (const float top = lot.house->bounds.high.y; top < 1.5F * subject.radius)
    subject.points.push_back({before_door({0, top, 1.5F}), kLeastForBuildings / 2, 4});
  subject.fronts -= kLeastForBuildings * Level(Turn({.yaw = lot.frame.yaw + door.yaw})[2]);
  return true;
}

// Water, cliffs, bridges, tracks, ways through a wood and painted lines, and a little of all the
// ground.
void AddGround(const Land& land, Subject& subject) {
  std::array<std::vector<glm::vec3>, 4> kinds;
  constexpr std::array kWeights = {5.0F, 22.0F, 14.0F, 40.0F};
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
    const std::vector<glm::vec3> points = PointsOf(way.course());
    const bool is_track =
        way.width() > 2 * kTall && glm::distance(points.front(), points.back()) < kTall;
    if (way.kind() != v1::Way::BRIDGE && way.kind() != v1::Way::PIER && !is_track &&
        !subject.is_wooded)
      continue;
    for (const glm::vec3 at : points) built.push_back(at + glm::vec3(0, 1.2F, 0));
  }
  for (const v1::Marking& marking : land.stated.markings()) {
    const std::vector<glm::vec3> line = PointsOf(marking.line());
    for (size_t i = 0; i < line.size(); i += 1 + line.size() / 6)
      built.push_back(Raised(Level(line[i]), land.SurfaceAt(Level(line[i])) + 0.3F));
  }
  for (size_t kind = 0; kind < kinds.size(); ++kind) {
    const float each = kWeights[kind] / std::max(static_cast<float>(kinds[kind].size()), 4.0F);
    for (const glm::vec3 at : kinds[kind]) subject.points.push_back({at, each});
  }
}

}  // namespace

Subject SubjectOf(const Site& site) {
  const Land& land = *site.land;
  Subject subject;
  std::vector<glm::vec3> sizes;
  for (const Mesh& mesh : site.things.meshes) sizes.push_back(BoundsOf(mesh).size());
  AddThings(site, sizes, subject);
  const bool is_field = AddCrops(site, sizes, subject);
  const auto weigh = [&] {
    float sum = 0;
    for (const auto& point : subject.points) sum += point.weight;
    return sum;
  };
  const bool is_close =
      HasName(site.scene.place().styles(), "frontage") && AddFrontage(land, subject);
  const size_t first_building = subject.points.size();
  const float things = weigh();
  if (!is_close) AddBuildings(land, is_field, subject);
  // A large building must not crowd out what stands before it.
  const float most = std::max(kMostForBuildings * things, kLeastForBuildings);
  const float share = HasEnteredHouse(land) ? 1 : most / std::max(weigh() - things, most);
  for (size_t i = first_building; i < subject.points.size(); ++i) subject.points[i].weight *= share;
  const float made = weigh();
  // With nothing else to go by, it is seen from its entrance.
  subject.fronts -= Level(Turn({.yaw = static_cast<float>(land.stated.entrance().yaw())})[2]);
  subject.is_wooded = land.lots.empty() && HasTreesThroughout(site, sizes);
  if (!is_close) AddGround(land, subject);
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
  subject.rim = RimOf(site, sizes, subject.centre);
  if (is_close) return subject;
  const auto& highest = *std::ranges::max_element(points, {}, [&](const Subject::Point& point) {
    return point.weight > kDefining ? point.at.y : subject.centre.y;
  });
  if (highest.weight > kDefining && (land.lots.size() < kStreetful || HasChief(land)))
    subject.summit = highest.at;
  const auto foot = static_cast<float>(land.stated.entrance().position().y());
  const std::optional<glm::vec3> peak = subject.is_made ? std::nullopt : PeakOf(land);
  // A cliff or a mountain is seen from below.
  if (!subject.is_made) subject.centre.y = std::min(subject.centre.y, foot + (peak ? 0 : 2));
  // A cleft is seen from its brink.
  const auto is_sea = [](const v1::Water& water) { return water.kind() == v1::Water::SEA; };
  if (!subject.is_made && std::ranges::none_of(land.stated.waters(), is_sea))
    subject.centre.y = std::max(subject.centre.y, foot - kDeepestLook);
  // It needs sky over it, and room for its smoke.
  if (peak) subject.summit = *peak + glm::vec3(0, 0.22F * (peak->y - foot), 0);
  // A pitch must be seen from above, however tall its stands are, and so must a dam's lake.
  for (const v1::Water& water : land.stated.waters()) {
    if (subject.is_made && water.course().empty() && water.level() > foot + kTimber)
      subject.held_water = static_cast<float>(water.level());
  }
  if (subject.summit && subject.summit->y > subject.centre.y + kLeastPeak &&
      land.stated.markings().empty() && !subject.held_water)
    subject.ceiling = glm::mix(subject.centre.y, subject.summit->y, peak ? 0.27F : 0.65F);
  const auto away = [&](const Subject::Point& point) {
    return glm::distance(point.at, subject.centre);
  };
  std::ranges::stable_sort(points, {}, away);
  float held = 0;
  for (size_t i = 0; i < points.size() && held < kMostOfIt; held += points[i++].weight) {
    subject.radius = away(points[i]);
  }
  subject.radius = std::clamp(subject.radius, land.lots.empty() ? kLeastRadius : kLeastGrounds,
                              subject.is_wooded ? kMostInWoods : kMostRadius);
  if (peak) subject.radius = std::max(subject.radius, 1.45F * (peak->y - foot));
  return subject;
}

bool HasLeaves(const Mesh& mesh) {
  return std::ranges::any_of(mesh.parts,
                             [](const MeshPart& part) { return part.material.texture_has_alpha; });
}

bool IsTall(const Instance& thing) {
  const Piece& piece = *thing.piece;
  return piece.wild && !piece.prop && thing.shape->bounds.size().y * piece.scale.y > kTall;
}

}  // namespace diorama::renderer
