#include "services/placer/outdoors/land_reader.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "common/facts/landscape_lines.h"
#include "common/space/room_message.h"
#include "services/placer/outdoors/lots.h"

namespace diorama::placer::outdoors {
namespace {

constexpr int kMostPoints = 200'000;  // Of all its courses and outlines.
constexpr double kWidest = 100;       // Metres, of a way, a stream or a fence.

const Wish& Nameless() {
  static const Wish& wish = *new Wish(v1::Landscape::Element::default_instance(), 0);
  return wish;
}

// `lengths` are its width, level and the like.
template <typename Points>
absl::Status CheckPart(const char* list, int index, const Points& points,
                       std::initializer_list<double> lengths) {
  const auto is_sound = [](double length) { return std::abs(length) <= kFarthest; };
  const auto is_placed = [&](const auto& at) {
    if constexpr (requires { at.y(); }) {
      if (!is_sound(at.y())) return false;
    }
    return is_sound(at.x()) && is_sound(at.z());
  };
  if (points.empty()) return Invalid("land.", list, "[", index, "] has no points; give it some");
  if (std::ranges::all_of(points, is_placed) && std::ranges::all_of(lengths, is_sound))
    return absl::OkStatus();
  return Invalid("land.", list, "[", index, "] needs numbers from -", kFarthest, " to ", kFarthest,
                 " m for its points and measures");
}

absl::Status CheckParts(const v1::Land& land) {
  for (const int height : land.heights().centimetres()) {
    if (height > 100 * kFarthest || height < -100 * kFarthest)
      return CheckRange("land.heights.centimetres", height, -100 * kFarthest, 100 * kFarthest);
  }
  for (int i = 0; const v1::Patch& it : land.patches())
    RETURN_IF_ERROR(CheckPart("patches", i++, it.outline(), {it.blend()}));
  for (int i = 0; const v1::Water& it : land.waters()) {
    RETURN_IF_ERROR(it.course().empty() ? CheckPart("waters", i, it.outline(), {it.level()})
                                        : CheckPart("waters", i, it.course(), {it.width()}));
    ++i;
  }
  for (int i = 0; const v1::Way& it : land.ways())
    RETURN_IF_ERROR(CheckPart("ways", i++, it.course(), {it.width(), it.pavement()}));
  for (int i = 0; const v1::Paving& it : land.pavings())
    RETURN_IF_ERROR(CheckPart("pavings", i++, it.outline(), {it.level()}));
  for (int i = 0; const v1::Fence& it : land.fences())
    RETURN_IF_ERROR(CheckPart("fences", i++, it.line(), {it.height(), it.thickness()}));
  return absl::OkStatus();
}

class LandReader {
 public:
  LandReader(const v1::Land& land, Works& works)
      : land_(land), works_(works), ground_(works.ground) {}

  void Read() {
    const HeightField field = HeightFieldOf(land_.heights());
    for (int i = 0; i < ground_.count(); ++i) {
      const Vec at = ground_.PlaceOf(i);
      ground_[i] = {.height = static_cast<float>(field.HeightAt(at.x, at.z)), .uses = kLevelled};
    }
    for (const v1::Water& water : land_.waters()) ReadWater(water);
    for (const v1::Patch& patch : land_.patches()) {
      if (patch.blend() > 0.5 || works_.plots.size() == UINT16_MAX) continue;
      for (const Ground::Near& near : Inside(patch.outline()))
        ground_[near.node].plot = static_cast<uint16_t>(works_.plots.size());
      works_.plots.emplace_back();
    }
    for (const v1::Paving& paving : land_.pavings()) {
      for (const Ground::Near& near : Inside(paving.outline())) {
        ground_[near.node].deck = static_cast<float>(paving.level());
        ground_[near.node].uses |= kDeck;
      }
    }
    for (const v1::Way& way : land_.ways()) ReadWay(way);
    for (const v1::Fence& fence : land_.fences()) ReadFence(fence);
    works_.entrance = Clamped(land_.entrance().position());
  }

  // Those of its fences, between their gates.
  const std::vector<Footprint>& fences() const { return fences_; }

 private:
  // What is no number is taken for the site's corner.
  template <typename Point>
  Vec Clamped(const Point& at) const {
    const auto within = [](double value, double most) {
      return value >= -5 ? std::min(value, most + 5) : -5;
    };
    return {within(at.x(), ground_.size().x), within(at.z(), ground_.size().z)};
  }

  static double Width(double stated) { return stated > 0 ? std::min(stated, kWidest) : 0; }

  // Empty if it is no line, or past the limit.
  template <typename Points>
  Course CourseOf(const Points& points) {
    Course course;
    left_ -= points.size();
    if (points.size() < 2 || left_ < 0) return course;
    for (const auto& at : points) course.push_back(Clamped(at));
    return course;
  }

  template <typename Points>
  static std::vector<double> HeightsOf(const Points& points) {
    std::vector<double> heights;
    for (const v1::Position& at : points) heights.push_back(at.y());
    return heights;
  }

  template <typename Points>
  std::vector<Ground::Near> Inside(const Points& outline) {
    Course course = CourseOf(outline);
    if (course.empty()) return {};
    course.push_back(course.front());
    return ground_.Survey(course, 0.01, true);
  }

  void ReadWater(const v1::Water& water) {
    const Course course = CourseOf(water.course());
    const std::vector<double> levels =
        course.empty() ? std::vector{water.level()} : HeightsOf(water.course());
    for (const Ground::Near& near : course.empty()
                                        ? Inside(water.outline())
                                        : ground_.Survey(course, Width(water.width()) / 2)) {
      Node& node = ground_[near.node];
      const double level = Between(levels, course.empty() ? 0 : near.along);
      if (!(level > node.height)) continue;
      node.water = static_cast<float>(level);
      node.uses |= kWater;
    }
  }

  void ReadWay(const v1::Way& way) {
    const Course course = CourseOf(way.course());
    if (course.empty()) return;
    const std::vector<double> heights = HeightsOf(way.course());
    const double half = Width(way.width()) / 2;
    const double pavement = Width(way.pavement());
    const bool is_carried = way.kind() == v1::Way::BRIDGE || way.kind() == v1::Way::PIER;
    for (const Ground::Near& near : ground_.Survey(course, half + pavement + 0.05)) {
      Node& node = ground_[near.node];
      if (near.gap > half + 0.05) {
        if (!node.Is(kWay)) node.uses |= kPavement;
        continue;
      }
      node.uses = (node.uses & ~kPavement) | kWay | (IsLaid(way.surface()) ? kLaid : 0);
      if (way.kind() == v1::Way::STEPS || way.kind() == v1::Way::BRIDGE) node.uses |= kKept;
      if (!is_carried || node.Is(kDeck)) continue;
      node.deck = static_cast<float>(Between(heights, near.along));
      node.uses |= kDeck;
    }
    if (!is_carried)
      works_.Add({Region::kRoute, {course.front(), {1, 1}}, course, half, pavement}, Nameless(),
                 {"way"});
  }

  void ReadFence(const v1::Fence& fence) {
    constexpr double kPiece = 0.75;  // Metres.
    const Course line = CourseOf(fence.line());
    if (line.empty()) return;
    const Walk walk(line);
    const int pieces = static_cast<int>(std::ceil(walk.length() / kPiece));
    left_ -= pieces;
    if (left_ < 0) return;
    for (int i = 0; i < pieces; ++i) {
      const double along = walk.length() * (i + 0.5) / pieces;
      const Footprint piece = {
          walk.At(along), {Width(fence.thickness()) + 0.3, kPiece}, walk.Direction(along)};
      works_.obstacles.Add({piece, piece, fence.height() + 0.5});
      const bool is_gate = std::ranges::any_of(fence.gates(), [&](const v1::Fence::Gate& gate) {
        return std::abs(gate.at() - along) < gate.width() / 2 + 0.1;
      });
      ground_.Mark(piece, is_gate ? 0.9 : 0.15, is_gate ? kKept : kSolid);
      if (!is_gate)
        fences_.push_back(
            {piece.at, {Width(fence.thickness()), walk.length() / pieces}, piece.front});
    }
  }

  const v1::Land& land_;
  Works& works_;
  Ground& ground_;
  std::vector<Footprint> fences_;
  int left_ = kMostPoints;
};

// Each of its rooms on the ground, and the porch of each outer door.
void ReadLot(const v1::Lot& lot, const v1::Site& site, Works& works) {
  const Footprint frame = {{lot.pose().position().x(), lot.pose().position().z()},
                           {},
                           Heading(lot.pose().yaw() * kFullTurn / 360)};
  const auto take = [&](const Footprint& area, int uses) {
    if (!works.ground.Holds(area, -5) || !(area.size.x > 0 && area.size.z > 0)) return;
    works.obstacles.Add({area.Grown(0.8), area, 1e3});
    works.ground.Mark(area, uses == kKept ? 0 : 0.3, uses);
  };
  for (const v1::Space& space : lot.shell().empty() ? site.spaces() : lot.shell()) {
    if (space.storey() != 0 || (lot.shell().empty() && space.details().lot() != lot.id())) continue;
    const v1::Rectangle& box = space.details().bounds();
    const Vec size = {box.width(), box.depth()};
    take(Footprint{frame.ToSite(Vec{box.x(), box.z()} + size * 0.5), size, frame.front}.Grown(0.25),
         kSolid | kBuilt);
  }
  for (const v1::Connection& way :
       lot.shell().empty() ? site.connections() : lot.shell_connections()) {
    if (!way.has_to() || way.has_from()) continue;
    const v1::Pose& door = way.to().pose();
    const Vec out = -TurnedBy(frame.front, door.yaw());
    take({frame.ToSite({door.position().x(), door.position().z()}) + out * 0.9, {3, 1.8}, out},
         kKept);
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<Works>> ReadLand(const v1::Site& site, uint64_t seed,
                                                std::vector<Footprint>* fences) {
  const v1::HeightGrid& grid = site.land().heights();
  const Vec size = {std::ceil(site.ground().width()), std::ceil(site.ground().depth())};
  for (const double side : {size.x, size.z})
    RETURN_IF_ERROR(CheckRange("a side of the ground", side, 1, facts::kMaxSiteSide, "m"));
  RETURN_IF_ERROR(CheckRange("land.heights.cell", grid.cell(), 0.05, facts::kMaxSiteSide, "m"));
  RETURN_IF_ERROR(CheckRange("the corner of land.heights", std::abs(grid.x()) + std::abs(grid.z()),
                             0, kFarthest, "m"));
  if (std::min(grid.columns(), grid.rows()) < 2 ||
      int64_t{grid.columns()} * grid.rows() != grid.centimetres_size()) {
    return Invalid("land.heights needs a height for each of its columns in each of its rows");
  }
  RETURN_IF_ERROR(CheckParts(site.land()));
  RETURN_IF_ERROR(CheckCount("lots", site.lots_size(), kMostLots));
  auto works = std::make_unique<Works>(size, seed, "");
  LandReader reader(site.land(), *works);
  reader.Read();
  if (fences != nullptr) *fences = reader.fences();
  for (const v1::Lot& lot : site.lots()) ReadLot(lot, site, *works);
  return works;
}

}  // namespace diorama::placer::outdoors
