#include <set>

#include "absl/strings/str_replace.h"
#include "common/random.h"
#include "common/space/stairs.h"
#include "services/placer/messages/fields.h"
#include "services/placer/site/site.h"

namespace diorama::placer {
namespace {

constexpr Mm kPathWidth = 1200;
constexpr Mm kClearing = 1600;  // From the middle.
constexpr Mm kWayRound = 700;   // Between things that stand in a walker's way, and around props.
constexpr Mm kVerge = 150;      // Between anything else.
constexpr Mm kOverhang = 180;   // Of the border, over the edge.
constexpr Mm kNudge = 200;
// Metres. The south border is no higher, so that it hides nothing from a camera above.
constexpr double kLowBorder = 1.5;
constexpr double kCrowding = 0.72;  // Of a border thing's width, to the next.
constexpr int kTries = 40;
constexpr int kMostScatters = 64;

struct Growth {
  const v1::Scatter* scatter;
  const v1::Kind* kind;
};

// The end that is on this floor.
Rect LandingOf(const Stairs& stairs) { return stairs.base < 0 ? HeadOf(stairs) : FootOf(stairs); }

class OpenGround {
 public:
  OpenGround(const v1::PlaceRequest& request, const Room& room, v1::Layout& layout)
      : request_(request),
        room_(room),
        layout_(layout),
        random_(request.seed(), "landscape"),
        tallest_(ToMm(request.terrain().edge_height())) {
    for (const v1::Placement& prop : layout.placements()) props_.push_back(BodyOf(prop).box.rect);
    for (const v1::Object& prop : request.objects()) ids_.insert(prop.id());
    for (const Stairs& stairs : room.plan().stairs)
      props_.push_back(Union(stairs.area, LandingOf(stairs)));
  }

  void TreadPaths() {
    const Point middle = room_.bounds().centre();
    const auto tread = [&](Point from, Point to, Mm half) {
      paths_.push_back(Intersection(Rect::Between(from, to).Grown(half), room_.bounds()));
      if (request_.terrain().has_path()) WriteRect(paths_.back(), *layout_.add_paths());
    };
    tread(middle, middle, kClearing);
    const auto lead_in = [&](Point at, int turn) {
      const Point bend = turn % 2 == 0 ? Point{at.x, middle.z} : Point{middle.x, at.z};
      tread(at, bend, kPathWidth / 2);
      tread(bend, middle, kPathWidth / 2);
    };
    for (const Opening& door : room_.doors()) lead_in(door.body.pose.at, door.body.pose.turn);
    for (const Stairs& stairs : room_.plan().stairs)
      lead_in(LandingOf(stairs).centre(), stairs.turn + 1);
  }

  void PlantBorder(const Wall& wall, std::vector<Growth> growths) {
    if (wall.frame.turn == Inward(Side::kSouth)) {
      std::erase_if(growths,
                    [](const Growth& of) { return of.scatter->size().height() > kLowBorder; });
    }
    const Mm across = wall.frame.ToLocal(room_.bounds()).depth();
    for (Mm at = -kOverhang; at < wall.length && !growths.empty();) {
      const Growth& growth = Draw(growths);
      const bool aligned = growth.scatter->aligned();
      const Size size = SizeOf(growth, INT32_MAX);
      const Mm inset = size.depth / 2 + (aligned ? 0 : random_.Between(-kOverhang, kOverhang / 2));
      const int turn = aligned ? 0 : 2 * random_.Below(2);
      const Body body(wall.frame.ToRoom(Pose{{at + size.width / 2, inset}, 0, turn}), size);
      const auto touches = [&](const Box& other) { return other.rect.Overlaps(body.box.rect); };
      if (at + size.width > wall.length + kOverhang || 2 * inset > across / 2 ||
          IsTaken(body.box) || (aligned && std::ranges::any_of(grown_, touches))) {
        at += kNudge;
        continue;
      }
      at += aligned ? size.width + kNudge : std::max<Mm>(size.width * kCrowding, 1);
      tallest_ = std::max(tallest_, size.height);
      Keep(growth, body).set_wild(true);
    }
  }

  void Strew(const Growth& growth) {
    const auto count = std::lround(growth.scatter->amount() * room_.bounds().area() / 1e8);
    for (int placed = 0, tries = 0; placed < count && tries < kTries * count; ++tries) {
      // Nothing may stand higher than the walls, of which the border is a part.
      const Body shape({.turn = random_.Below(4)}, SizeOf(growth, tallest_));
      const Mm margin = IsInTheWay(shape.box) ? kWayRound : kVerge;
      const Rect centres =
          room_.bounds().Grown(shape.box.rect.x0 - margin, shape.box.rect.z0 - margin);
      if (centres.empty()) continue;
      const Point at{random_.Between(centres.x0, centres.x1),
                     random_.Between(centres.z0, centres.z1)};
      const Body body({at, 0, shape.pose.turn}, shape.size);
      const auto crowds = [&](const Box& other) {
        return other.rect.Grown(IsInTheWay(other) ? margin : kVerge).Overlaps(body.box.rect);
      };
      if (IsTaken(body.box) || std::ranges::any_of(grown_, crowds)) continue;
      Keep(growth, body);
      ++placed;
    }
  }

 private:
  const Growth& Draw(const std::vector<Growth>& growths) {
    double left = 0;
    for (const Growth& growth : growths) left += growth.scatter->amount();
    left *= random_.Fraction();
    for (const Growth& growth : growths) {
      left -= growth.scatter->amount();
      if (left < 0) return growth;
    }
    return growths.back();
  }

  Size SizeOf(const Growth& growth, Mm tallest) {
    const v1::Size& size = growth.scatter->size();
    const double scale = std::min(growth.scatter->aligned() ? 1 : random_.Uniform(0.75, 1.2),
                                  ToMetres(tallest) / size.height());
    return Size::OfMetres(size.width() * scale, size.height() * scale, size.depth() * scale);
  }

  bool IsTaken(const Box& box) const {
    const auto any_within = [&](Mm gap, const std::vector<Rect>& rects) {
      return std::ranges::any_of(rects,
                                 [&](const Rect& r) { return r.Grown(gap).Overlaps(box.rect); });
    };
    return any_within(kVerge / 2, paths_) || any_within(kWayRound, props_);
  }

  v1::Placement& Keep(const Growth& growth, const Body& body) {
    grown_.push_back(body.box);
    const std::string& name = growth.kind->thing().name();
    v1::Placement& thing = *layout_.add_placements();
    do {
      thing.set_id(absl::StrCat(request_.id_prefix(), absl::StrReplaceAll(name, {{" ", "_"}}), "_",
                                ++count_));
    } while (ids_.contains(thing.id()));
    thing.set_category(name);
    thing.set_model(growth.kind->models(random_.Below(growth.kind->models_size())).hash());
    thing.set_support("floor");
    WritePose(body.pose, thing);
    WriteSize(body.size, *thing.mutable_size());
    return thing;
  }

  const v1::PlaceRequest& request_;
  const Room& room_;
  v1::Layout& layout_;
  Random random_;
  Mm tallest_;
  std::vector<Rect> paths_;
  std::vector<Rect> props_;
  std::vector<Box> grown_;
  std::set<std::string> ids_;  // Of the props.
  int count_ = 0;
};

}  // namespace

absl::Status Landscape(const v1::PlaceRequest& request, v1::Layout& layout) {
  const v1::Terrain& terrain = request.terrain();
  RETURN_IF_ERROR(CheckField(terrain.edge_height(), 0.1, kMaxMetres, "terrain", "edge_height"));
  RETURN_IF_ERROR(
      CheckCount("terrain", terrain.border_size() + terrain.scatter_size(), kMostScatters));
  std::vector<Growth> growths;
  for (const auto* list : {&terrain.border(), &terrain.scatter()}) {
    for (const v1::Scatter& scatter : *list) {
      const int index = static_cast<int>(growths.size());
      if (index >= request.kinds_size() || request.kinds(index).models().empty()) {
        return Invalid("kinds needs one with models for each of the terrain's border and scatter");
      }
      RETURN_IF_ERROR(CheckField(scatter.amount(), 0, 100, "terrain", "amount", ""));
      for (const double side :
           {scatter.size().width(), scatter.size().height(), scatter.size().depth()}) {
        RETURN_IF_ERROR(CheckField(side, 0.05, kMaxMetres, "terrain", "size"));
      }
      growths.push_back({&scatter, &request.kinds(index)});
    }
  }
  ASSIGN_OR_RETURN(RoomPlan plan, ReadRoom(layout.room()));
  const Room room(std::move(plan));
  OpenGround ground(request, room, layout);
  ground.TreadPaths();
  const auto first_strewn = growths.begin() + terrain.border_size();
  for (const Wall& wall : room.walls()) ground.PlantBorder(wall, {growths.begin(), first_strewn});
  for (auto growth = first_strewn; growth != growths.end(); ++growth) ground.Strew(*growth);
  return absl::OkStatus();
}

}  // namespace diorama::placer
