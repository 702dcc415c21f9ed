#include "common/space/built_room.h"

#include <numbers>
#include <utility>

#include "common/space/cover.h"
#include "common/space/stairs.h"

namespace diorama {
namespace {

using Kind = Feature::Kind;

constexpr Mm kRounding = 3;        // How far a tilted corner may be from the true one.
constexpr Mm kRail = 70;           // The floor that one takes, with its posts.
constexpr Mm kFlush = 50;          // Stairs that end this near to a floor's height lead onto it.
constexpr Mm kOverLanding = 1000;  // A picture may hang above this.
constexpr Mm kAside = 20;          // From an edge to a point that is clearly on one side of it.
constexpr int kChords = 32;        // Of a round feature.
constexpr Mm kScan = 50;
constexpr Mm kDomeRow = 300;
constexpr int kMostRows = 24;
constexpr std::array<Mm, 4> kFurnitureHeights = {1200, 1550, 1900, 2250};

bool Covers(const Feature& feature, Point point) {
  const Rect& r = feature.area;
  if (!r.Contains(point)) return false;
  const double x = (2.0 * point.x - r.x0 - r.x1) / r.width();
  const double z = (2.0 * point.z - r.z0 - r.z1) / r.depth();
  return !feature.round || x * x + z * z <= 1;
}

// A short stretch of a feature's rim, with a point on each side of it.
struct Stretch {
  Rect line;
  Point inside, outside;
};

std::vector<Stretch> RoundRim(const Rect& area) {
  const auto at = [&](double chords, Mm out) {
    const double angle = 2 * std::numbers::pi * chords / kChords;
    const auto along = [&](Mm length, double share) {
      return static_cast<Mm>(std::lround((length / 2.0 + out) * share));
    };
    return area.centre() +
           Point{along(area.width(), std::cos(angle)), along(area.depth(), std::sin(angle))};
  };
  std::vector<Stretch> rim;
  rim.reserve(kChords);
  for (int i = 0; i < kChords; ++i) {
    rim.push_back(
        {Rect::Between(at(i, 0), at(i + 1, 0)), at(i + 0.5, -kAside), at(i + 0.5, kAside)});
  }
  return rim;
}

// Cut wherever one of `others` begins or ends, so that each stretch has one level on each side.
std::vector<Stretch> StraightRim(const Rect& area, const std::vector<Rect>& others) {
  std::vector<Stretch> rim;
  for (int turn = 0; turn < 4; ++turn) {
    const Rect own = Turned(area, -turn);
    const Rect side{own.x0, own.z1, own.x1, own.z1};
    std::vector<Mm> cuts = {own.x0, own.x1};
    for (const Rect& other : others) {
      const Rect seen = Turned(other, -turn);
      if (!seen.Overlaps(side.Grown(0, kAside))) continue;
      for (const Mm x : {seen.x0, seen.x1}) cuts.push_back(std::clamp(x, own.x0, own.x1));
    }
    std::ranges::sort(cuts);
    for (size_t i = 0; i + 1 < cuts.size(); ++i) {
      if (cuts[i] == cuts[i + 1]) continue;
      const Mm middle = (cuts[i] + cuts[i + 1]) / 2;
      rim.push_back({Turned(Rect{cuts[i], own.z1, cuts[i + 1], own.z1}, turn),
                     Turned(Point{middle, own.z1 - kAside}, turn),
                     Turned(Point{middle, own.z1 + kAside}, turn)});
    }
  }
  return rim;
}

bool Crosses(Point a, Point b, const Rect& rect) {
  if (!rect.Overlaps(Rect::Between(a, b))) return false;
  const auto side = [&](Mm x, Mm z) {
    return static_cast<int>(int64_t{b.x - a.x} * (z - a.z) > int64_t{b.z - a.z} * (x - a.x));
  };
  const int left = side(rect.x0, rect.z0) + side(rect.x1, rect.z0) + side(rect.x0, rect.z1) +
                   side(rect.x1, rect.z1);
  return left % 4 != 0;
}

}  // namespace

BuiltRoom::BuiltRoom(RoomPlan stated)
    : Room(std::move(stated)),
      is_slanted_(std::ranges::any_of(walls(), [](const Wall& w) { return !w.line.empty(); })),
      is_plain_(!is_slanted_ && plan().ceiling.is_plain() && plan().features.empty() &&
                plan().stairs.empty() && plan().keep_clear.empty()) {
  if (!std::ranges::all_of(plan().windows, IsPlainWindow)) {
    plain_windows_.emplace();
    for (size_t i = 0; i < windows().size(); ++i) {
      if (IsPlainWindow(plan().windows[i])) plain_windows_->push_back(windows()[i]);
    }
  }
  if (is_plain_) return;

  std::vector<Rect> steps;
  for (const Stairs& stairs : plan().stairs) AddStairs(stairs, steps);
  const auto bar = [](const std::vector<Rect>& parts, Deck& deck) {
    deck.barriers.insert(deck.barriers.end(), parts.begin(), parts.end());
  };
  bar(LowerThan(kHeadroom, bounds()), ground_);
  for (const Feature& feature : plan().features) {
    if (feature.kind == Kind::kColumn) {
      solids_.push_back({feature.area, -kHighestCeiling, height()});
      for (Deck* deck : {&ground_, &gallery_}) deck->barriers.push_back(feature.area);
      continue;
    }
    AddEdges(feature, steps);
    const bool is_gallery = feature.kind == Kind::kGallery;
    if (feature.height > 0) {
      bar(LowerThan(feature.height + kHeadroom, feature.area), is_gallery ? gallery_ : ground_);
    }
    if (!is_gallery) continue;
    solids_.push_back({feature.area, feature.height - kGalleryFloor, feature.height});
    if (feature.height - kGalleryFloor < kHeadroom) ground_.barriers.push_back(feature.area);
  }
  for (const Outline& zone : plan().keep_clear) {
    for (const Rect& part : CoverInside(zone)) {
      const Rect inside = Intersection(part, bounds());
      if (inside.empty()) continue;
      kept_clear_.push_back({inside, -kHighestCeiling, LevelAt(inside.centre()) + kDoorHeight});
    }
  }
  for (const Mm y : kFurnitureHeights) {
    for (const Rect& part : LowerThan(y, bounds())) slopes_.push_back({part, y, height()});
  }
}

const Feature* BuiltRoom::FeatureAt(Point point, Mm y) const {
  // What is raised stands in what is sunken, and of two alike the one that goes farther counts.
  const auto rank = [](const Feature& f) { return std::pair(f.height > 0, std::abs(f.height)); };
  const Feature* found = nullptr;
  for (const Feature& feature : plan().features) {
    if (feature.kind == Kind::kColumn || !Covers(feature, point) ||
        (feature.kind == Kind::kGallery && y < feature.height - kTouch)) {
      continue;
    }
    if (found == nullptr || rank(feature) > rank(*found)) found = &feature;
  }
  return found;
}

std::optional<Mm> BuiltRoom::LevelUnder(const Rect& rect, Mm y) const {
  const Feature* feature = FeatureAt(rect.centre(), y);
  if (feature != nullptr && feature->kind == Kind::kGallery) {
    const auto is_on_it = [&](Point corner) { return LevelAt(corner, y) == feature->height; };
    if (!is_on_it({rect.x0, rect.z0}) || !is_on_it({rect.x1, rect.z0}) ||
        !is_on_it({rect.x0, rect.z1}) || !is_on_it({rect.x1, rect.z1})) {
      return std::nullopt;
    }
  } else if (std::ranges::any_of(edges_, [&](const Rect& edge) { return edge.Overlaps(rect); })) {
    return std::nullopt;
  }
  return feature != nullptr ? feature->height : 0;
}

bool BuiltRoom::EnclosesExactly(const Body& body) const {
  const Point centre = body.pose.at;
  const Rect core = body.outline().Grown(-std::min(kRounding, body.size.width / 2 - 1),
                                         -std::min(kRounding, body.size.depth / 2 - 1));
  bool is_inside = false;
  Point a = walls().back().frame.at;
  for (const Wall& wall : walls()) {
    const Point b = wall.frame.at;
    if (Rect::Between(a, b).Overlaps(body.box.rect) &&
        Crosses(body.pose.ToLocal(a), body.pose.ToLocal(b), core)) {
      return false;
    }
    if ((a.z > centre.z) != (b.z > centre.z) &&
        centre.x < a.x + 1.0 * (b.x - a.x) * (centre.z - a.z) / (b.z - a.z)) {
      is_inside = !is_inside;
    }
    a = b;
  }
  return is_inside;
}

// Straight ones between two levels of the ground are steps, which are part of that deck.
void BuiltRoom::AddStairs(const Stairs& stairs, std::vector<Rect>& steps) {
  int ends_on_ground = 0;
  for (const auto& [end, y] :
       {std::pair(FootOf(stairs), stairs.base), {HeadOf(stairs), stairs.top()}}) {
    const Rect landing = Intersection(end, bounds());
    if (landing.empty()) continue;
    // A tier may be shallower than a landing.
    const Point at = stairs.area.Grown(2 * kAside).Clamp(landing.centre());
    const Feature* feature = FeatureAt(at, y + kFlush);
    if (std::abs(LevelAt(at, y + kFlush) - y) > kFlush) continue;
    const bool is_up = feature != nullptr && feature->kind == Kind::kGallery;
    (is_up ? gallery_ : ground_).landings.push_back(landing);
    kept_clear_.push_back({landing, y, y + kOverLanding});
    ends_on_ground += static_cast<int>(!is_up);
  }
  // One can walk in under the second flight, so nothing may shut that floor off.
  if (const Rect beside = Intersection(HeadOf(stairs), bounds());
      stairs.shape == Stairs::Shape::kTurning && stairs.base == 0 && !beside.empty()) {
    kept_clear_.push_back({beside, 0, kOverLanding});
  }
  if (ends_on_ground < 2 || stairs.shape != Stairs::Shape::kStraight) {
    solids_.push_back({stairs.area.Grown(kRail), std::min(stairs.base, 0), height()});
    for (Deck* deck : {&ground_, &gallery_}) deck->barriers.push_back(stairs.area);
    return;
  }
  solids_.push_back({stairs.area, stairs.base, stairs.top() + kDoorHeight});
  steps.push_back(stairs.area);
  if (stairs.rise <= kHighestStep) return;
  const Rect own = Turned(stairs.area, -stairs.turn);
  for (const Mm x : {own.x0, own.x1}) {
    ground_.barriers.push_back(Turned(Rect{x, own.z0, x, own.z1}, stairs.turn));
  }
}

void BuiltRoom::AddEdges(const Feature& feature, const std::vector<Rect>& steps) {
  std::vector<Rect> others = steps;
  others.push_back(bounds());
  for (const Feature& other : plan().features) {
    if (other.kind != Kind::kColumn) others.push_back(other.area);
  }
  const bool is_gallery = feature.kind == Kind::kGallery;
  const Mm y = is_gallery ? feature.height : 0;
  for (const Stretch& stretch :
       feature.round ? RoundRim(feature.area) : StraightRim(feature.area, others)) {
    const Mm drop = std::abs(LevelAt(stretch.inside, y) - LevelAt(stretch.outside, y));
    if (drop == 0 || !bounds().Contains(stretch.outside)) continue;
    if (is_gallery) {
      gallery_.barriers.push_back(stretch.line.Grown(kRail));
      solids_.push_back({stretch.line.Grown(kRail), y, y + kRailing});
      continue;
    }
    edges_.push_back(stretch.line);
    const auto leads_over = [&](const Rect& area) {
      return area.Contains(stretch.inside) || area.Contains(stretch.outside);
    };
    if (feature.kind == Kind::kPool ||
        (drop > kHighestStep && std::ranges::none_of(steps, leads_over))) {
      ground_.barriers.push_back(stretch.line);
    }
  }
}

// No ceiling sags, so in each row along its fall only the two ends can be low.
std::vector<Rect> BuiltRoom::LowerThan(Mm y, const Rect& area) const {
  const Ceiling& ceiling = plan().ceiling;
  const Rect own = Turned(Intersection(area, bounds()), -ceiling.turn);
  const auto is_low = [&](const Rect& part) { return TopOver(Turned(part, ceiling.turn)) < y; };
  std::vector<Rect> low;
  if (ceiling.shape == Ceiling::Shape::kFlat || !is_low(own)) return low;
  const int rows = ceiling.shape == Ceiling::Shape::kDomed
                       ? std::clamp(own.width() / kDomeRow, 1, kMostRows)
                       : 1;
  for (int row = 0; row < rows; ++row) {
    const Mm x0 = own.x0 + own.width() * row / rows;
    const Mm x1 = own.x0 + own.width() * (row + 1) / rows;
    Mm near = own.z0;
    Mm far = own.z1;
    while (near < far && is_low({x0, near, x1, near})) near += kScan;
    while (near < far && is_low({x0, far, x1, far})) far -= kScan;
    for (const Rect& part : {Rect{x0, own.z0, x1, near}, Rect{x0, far, x1, own.z1}}) {
      if (!part.empty()) low.push_back(Turned(part, ceiling.turn));
    }
  }
  return low;
}

}  // namespace diorama
