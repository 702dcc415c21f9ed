#include "services/renderer/shell/plot.h"

#include <algorithm>
#include <numbers>

#include "common/addition_words.h"
#include "common/mesh/colour.h"
#include "common/mesh/textures/noise.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/trigonometric.hpp"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kBeforeDoor = 2;
constexpr float kBeforeWindow = 0.7F;
constexpr float kGap = 2;   // Between things in the grounds, and from the building.
constexpr float kLane = 2;  // On each side of the way to the door.
constexpr float kLow = 3;   // What is higher takes no ground.

std::vector<glm::vec3> RingOf(const Pen& pen, glm::vec3 foot, glm::vec2 size) {
  std::vector<glm::vec3> ring;
  for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}})
    ring.push_back(pen.InSite(foot + Raised(corner * size / 2.0F, 0)));
  return ring;
}

float Cross(glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; }

// Whether a triangle has any part over the region, between two heights.
bool Enters(const std::array<glm::vec3, 3>& corners, const Region& region, float low, float high) {
  std::vector<glm::vec2> within;
  for (size_t i = 0; i < corners.size(); ++i) {
    const glm::vec3 a = corners[i];
    const glm::vec3 b = corners[(i + 1) % corners.size()];
    if (a.y > low && a.y < high) within.push_back(Level(a));
    for (const float y : {low, high}) {
      if ((a.y < y) != (b.y < y)) within.push_back(Level(glm::mix(a, b, (y - a.y) / (b.y - a.y))));
    }
  }
  for (size_t i = 0; i < within.size(); ++i) {
    if (region.Contains(within[i])) return true;
    for (size_t other = 0; other < i; ++other) {
      if (!region.Clip(within[other], within[i]).empty()) return true;
    }
  }
  return false;
}

}  // namespace

glm::vec3 Pen::InSite(glm::vec3 point) const {
  return origin + scale * Raised(out * point.z - Left(out) * point.x, point.y);
}

glm::vec3 Pen::FromSite(glm::vec3 point) const {
  const glm::vec3 away = (point - origin) / scale;
  return {-glm::dot(Level(away), Left(out)), away.y, glm::dot(Level(away), out)};
}

Pen Pen::Turned(float degrees) const {
  const float angle = glm::radians(degrees);
  return {plot, origin, out * std::cos(angle) - Left(out) * std::sin(angle), scale};
}

bool Pen::Fits(glm::vec3 foot, glm::vec3 size) const {
  Region floor{{Ring()}};
  for (const glm::vec3 corner : RingOf(*this, foot, Level(size)))
    floor.rings[0].push_back(Level(corner));
  const glm::vec3 base = InSite(foot);
  const float reach = scale * glm::length(Level(size)) / 2 + kBeforeDoor;
  const auto is_hidden = [&](const Plot::Opening& opening) {
    const auto [low, high] = opening.before.Extent();
    return base.y < opening.top && base.y + scale * size.y > opening.bottom &&
           glm::distance(glm::clamp(Level(base), low, high), Level(base)) < reach &&
           !(opening.before & floor).empty();
  };
  return (floor & plot->built_).empty() && std::ranges::none_of(plot->openings_, is_hidden);
}

void Pen::Box(Coat coat, glm::vec3 foot, glm::vec3 size) const {
  const Texture& texture = plot->TextureOf(coat);
  const std::vector<glm::vec3> lower = RingOf(*this, foot, Level(size));
  const std::vector<glm::vec3> upper = RingOf(*this, foot + glm::vec3(0, size.y, 0), Level(size));
  plot->blocks_.AddLoft(texture, lower, upper);
  plot->blocks_.AddPolygon(texture, lower);
  plot->blocks_.AddPolygon(texture, {upper.rbegin(), upper.rend()});
  for (const glm::vec3 corner : lower) plot->Take(corner);
}

void Pen::Gable(Coat slopes, Coat ends, glm::vec3 foot, glm::vec3 size) const {
  const std::vector<glm::vec3> eaves = RingOf(*this, foot, Level(size));
  const std::vector<glm::vec3> ridge = RingOf(*this, foot + glm::vec3(0, size.y, 0), {0, size.z});
  for (size_t i = 0; i < eaves.size(); ++i) {
    const size_t next = (i + 1) % eaves.size();
    plot->blocks_.AddPolygon(plot->TextureOf(i % 2 == 0 ? ends : slopes),
                             {eaves[i], ridge[i], ridge[next], eaves[next]});
    plot->Take(eaves[i]);
  }
  plot->blocks_.AddPolygon(plot->TextureOf(ends), eaves);
}

void Pen::Round(Coat coat, glm::vec3 foot, std::vector<glm::vec2> profile, int sides) const {
  for (const glm::vec3 corner : RingOf(*this, foot, glm::vec2(2 * profile[0].x)))
    plot->Take(corner);
  for (glm::vec2& point : profile) point *= scale;
  plot->blocks_.AddLathe(plot->TextureOf(coat), InSite(foot), profile, sides);
}

void Pen::Spindle(Coat coat, glm::vec3 start, glm::vec3 axis, const std::vector<glm::vec2>& profile,
                  int sides) const {
  axis = glm::normalize(axis);
  const glm::vec3 u = glm::normalize(
      glm::cross(axis, std::abs(axis.y) > 0.9F ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0)));
  const glm::vec3 v = glm::cross(u, axis);
  std::vector<glm::vec3> before;
  for (const glm::vec2 cut : profile) {
    std::vector<glm::vec3> ring;
    for (int i = 0; i < sides; ++i) {
      const float angle = std::numbers::pi_v<float> * (2 * i + 1) / sides;
      ring.push_back(
          InSite(start + axis * cut.y + cut.x * (u * std::cos(angle) + v * std::sin(angle))));
      plot->Take(ring.back());
    }
    if (!before.empty()) plot->blocks_.AddLoft(plot->TextureOf(coat), before, ring);
    before = std::move(ring);
  }
}

void Pen::Rod(Coat coat, glm::vec3 from, glm::vec3 to, float radius, int sides) const {
  const float length = glm::distance(from, to);
  if (length < kFilm) return;
  Spindle(coat, from, to - from, {{0, 0}, {radius, 0}, {radius, length}, {0, length}}, sides);
}

void Pen::Dome(Coat coat, glm::vec3 foot, float radius) const {
  constexpr int kSteps = 6;
  std::vector<glm::vec2> profile;
  for (int i = 0; i <= kSteps; ++i) {
    const float angle = std::numbers::pi_v<float> / 2 * i / kSteps;
    profile.emplace_back(radius * std::cos(angle), radius * std::sin(angle));
  }
  Round(coat, foot, std::move(profile), 16);
}

void Pen::Sheet(Coat coat, std::vector<glm::vec3> corners) const {
  for (glm::vec3& corner : corners) plot->Take(corner = InSite(corner));
  const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  if (glm::length(normal) < kFilm * kFilm) return;
  plot->blocks_.AddPolygon(plot->TextureOf(coat), corners);
  for (glm::vec3& corner : corners) corner -= 4 * kFilm * glm::normalize(normal);
  plot->blocks_.AddPolygon(plot->TextureOf(coat), {corners.rbegin(), corners.rend()});
}

void Pen::Face(Coat coat, std::vector<glm::vec3> corners) const {
  for (glm::vec3& corner : corners) corner = InSite(corner);
  plot->blocks_.AddPolygon(plot->TextureOf(coat), corners);
}

void Pen::Panel(Coat coat, glm::vec2 low, glm::vec2 high, float z) const {
  Face(coat, {{low, z}, {high.x, low.y, z}, {high, z}, {low.x, high.y, z}});
}

void Pen::Paste(const Decal& decal, glm::vec2 low, glm::vec2 high, float z) const {
  AddDecal(
      decal,
      {InSite({low, z}), InSite({high.x, low.y, z}), InSite({high, z}), InSite({low.x, high.y, z})},
      plot->blocks_);
}

void Pen::Plate(Coat coat, const Region& shape, float depth) const {
  Region open;
  for (const Plot::Opening& opening : plot->openings_) {
    if (plot->is_shut_) break;
    Bounds own;
    for (const glm::vec2 at : opening.before.rings[0]) {
      for (const float y : {opening.bottom, opening.top}) own.Add(FromSite(Raised(at, y)));
    }
    if (own.low.z < depth && own.high.z > 0) open.Add(Region::Box(own.low, own.high));
  }
  const Region left = shape - open;
  for (const auto& [a, b, c] : left.Triangles()) Face(coat, {{a, depth}, {b, depth}, {c, depth}});
  if (depth == 0) return;
  for (const auto& [a, b] : left.Edges()) Face(coat, {{a, depth}, {a, 0}, {b, 0}, {b, depth}});
}

Plot::Plot(const Site& site, const std::vector<Mass>& masses)
    : site_(site),
      masses_(masses),
      highest_(&*std::ranges::max_element(masses, {}, &Mass::top)),
      ground_{this, {0, GroundStoreyOf(site).elevation - kGrade, 0}, FrontOf(site)},
      is_dark_(site.spaces[0].palette->look.time > Time::kDay),
      is_shut_(site.is_shut) {
  for (const Mass& mass : masses) {
    if (mass.top < ground_.origin.y + kGrade && &mass != highest_) continue;
    built_ = built_ | mass.inner | mass.yards | mass.terraces;
    for (const WallFace& wall : mass.walls) {
      for (const Hole& hole : wall.holes) {
        const float reach = mass.skin + (hole.door ? kBeforeDoor : kBeforeWindow);
        openings_.push_back({Region::Strip(Level(wall.At(hole.middle(), 0, 0)),
                                           Level(wall.At(hole.middle(), 0, -reach)), hole.width()),
                             hole.bottom, hole.top});
      }
    }
  }
  for (const glm::vec2 corner : built_.Grown(highest_->skin).Extent())
    house_.Add(ground_.FromSite(Raised(corner, highest_->top)));
  house_.low.y = 0;
  taken_ = house_;

  door_ = ground_.Moved({house_.centre().x, 0, house_.high.z});
  if (const std::vector<const Doorway*> doors = OuterDoorsOf(site); !doors.empty()) {
    const Doorway& door = *doors.front();
    door_.origin =
        Raised(Level(renderer::InSite(door.frame, {0, 0, door.way.low.z})), ground_.origin.y);
    door_.out = -Level(Turn(door.frame)[2]);
    door_size_ = {door.way.high.x, door.way.high.y + kGrade};
  }

  const std::vector<Segment> ranges = RangesOf(highest_->outer);
  const auto [low, high] = ranges.empty() ? highest_->outer.Extent() : ranges.front();
  roof_ = {this, Raised((low + high) / 2.0F, highest_->top), ground_.out};
  roof_half_ = glm::abs(Level(roof_.FromSite(Raised(high, 0))));
}

int Plot::Draw(int count, int choice) const {
  return static_cast<int>(5000 + 5000 * textures::Chance(VarietyOf(site_), choice)) % count;
}

const Texture& Plot::TextureOf(Coat coat) {
  if (const auto* texture = std::get_if<const Texture*>(&coat)) return **texture;
  const int colour = std::get<int>(coat);
  const auto [kept, is_new] = colours_.try_emplace(colour);
  if (is_new) kept->second = Plain("paint", Srgb(colour), 0.65F);
  return kept->second;
}

const Texture* Plot::Glazing(int colour, bool is_lit) {
  Texture glass = Plain("glazing", Srgb(colour), 0.08F, 0.55F);
  if (is_lit && is_dark_) glass.material.emission = {0.7F, 0.5F, 0.25F};
  return Keep(std::move(glass));
}

float Plot::HeightOverDoor() const {
  float height = door_size_.y;
  for (const Mass& mass : masses_) {
    if (mass.outer.Contains(Level(door_.InSite({0, 0, -2 * mass.skin}))))
      height = std::max(height, mass.top - door_.origin.y);
  }
  return height;
}

Pen Plot::OnWall(const Mass& mass, const WallFace& wall, float along) {
  return {this, wall.At(along, 0, -mass.skin), -wall.inward()};
}

void Plot::NoteRoof(const Mesh& mesh) {
  for (const MeshPart& part : mesh.parts) {
    for (size_t i = 0; i + 2 < part.indices.size(); i += 3) {
      roofs_.push_back({part.positions[part.indices[i]], part.positions[part.indices[i + 1]],
                        part.positions[part.indices[i + 2]]});
    }
  }
}

float Plot::RoofOver(const Pen& pen, glm::vec3 point) const {
  const glm::vec3 at = pen.InSite(point);
  float y = at.y;
  for (const auto& [a, b, c] : roofs_) {
    const float area = Cross(Level(b - a), Level(c - a));
    if (std::abs(area) < kFilm) continue;
    const float to_b = Cross(Level(at - a), Level(c - a)) / area;
    const float to_c = Cross(Level(b - a), Level(at - a)) / area;
    if (std::min({to_b, to_c, 1 - to_b - to_c}) < -kFilm) continue;
    y = std::max(y, a.y + to_b * (b.y - a.y) + to_c * (c.y - a.y));
  }
  return (y - at.y) / pen.scale;
}

Pen Plot::ToLeft(glm::vec2 size) const {
  return ground_.Moved({taken_.low.x - kGap - size.x / 2, 0, house_.high.z - size.y / 2});
}

Pen Plot::ToRight(glm::vec2 size) const {
  return ground_.Moved({taken_.high.x + kGap + size.x / 2, 0,
                        std::min(house_.low.z + size.y / 2, house_.high.z - size.y / 2)});
}

Pen Plot::Before(glm::vec2 size) {
  if (!forecourt_) forecourt_ = std::max(taken_.high.z + kGap / 2, house_.high.z + kGap + kGrade);
  const float door = ground_.FromSite(door_.origin).x;
  const bool is_left = door - lined_[1] - house_.low.x > house_.high.x - door - lined_[0];
  float& lined = lined_[is_left ? 1 : 0];
  const float off = kLane + lined + size.x / 2;
  lined += size.x + kGap / 2;
  return ground_.Moved({door + (is_left ? -off : off), 0, *forecourt_ + size.y / 2});
}

Mesh Plot::Finish() {
  Mesh mesh = std::move(blocks_).Finish();
  for (const Mass& mass : masses_) {
    if (is_shut_) break;
    const Region rooms = mass.inner.Grown(-mass.skin / 2);
    for (MeshPart& part : mesh.parts) {
      std::vector<uint32_t> kept;
      for (auto at = part.indices.begin(); at != part.indices.end(); at += 3) {
        const std::array corners = {part.positions[at[0]], part.positions[at[1]],
                                    part.positions[at[2]]};
        if (!Enters(corners, rooms, mass.bottom, mass.top - kSlab / 2))
          kept.insert(kept.end(), at, at + 3);
      }
      part.indices = std::move(kept);
    }
  }
  std::erase_if(mesh.parts, [](const MeshPart& part) { return part.indices.empty(); });
  return mesh;
}

void Plot::Take(glm::vec3 point) {
  const glm::vec3 at = ground_.FromSite(point);
  if (at.y < kLow) taken_.Add(at);
}

bool HasAddition(const Site& site, const char* word) {
  return std::ranges::count(site.scene.place().styles(), StyleOfAddition(word)) > 0;
}

bool HasAnyAddition(const Site& site, std::initializer_list<const char*> words) {
  return std::ranges::any_of(words, [&](const char* word) { return HasAddition(site, word); });
}

int PaintOf(const Site& site) {
  constexpr std::array kPaints = {0x2c5c44, 0x8c2c30, 0x2c4c7c, 0x6c7c50,
                                  0x2f6c70, 0x34363c, 0x5f7f9c};
  return kPaints[VarietyOf(site) % kPaints.size()];
}

Mesh BuildAdditions(const Site& site, const std::vector<Mass>& masses,
                    const std::vector<Mesh>& roofs) {
  Plot plot(site, masses);
  for (const Mesh& roof : roofs) plot.NoteRoof(roof);
  const auto draw = [&](std::span<const Addition> additions) {
    for (const Addition& addition : additions) {
      if (HasAddition(site, addition.word)) addition.draw(plot);
    }
  };
  // Things stand on a terrace.
  if (plot.highest().terraces.empty()) draw(RoofAdditions());
  if (plot.highest().terraces.empty()) draw(CrownAdditions());
  if (site.is_shut) AddTrim(plot);
  draw(CladdingAdditions());
  draw(FrontAdditions());
  draw(StreetAdditions());
  draw(WallAdditions());
  // A story's open ground has things of its own, and these would stand beyond it.
  if (site.exterior.is_grounded && std::ranges::none_of(site.spaces, &Space::is_open))
    draw(GroundAdditions());
  return plot.Finish();
}

}  // namespace diorama::renderer
