#include "services/placer/outdoors/enclosure.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/facts/landscape_lines.h"
#include "common/space/room_message.h"
#include "common/space/stairs.h"
#include "services/placer/outdoors/standing.h"

namespace diorama::placer::outdoors {
namespace {

constexpr int kMostFloors = 20'000;  // Rectangles, of all neighbours.
// Metres.
constexpr double kApron = 2.4;  // The level ground before an exit.
constexpr double kBesideExit = 0.7;
constexpr double kThreshold = 0.4;  // From a door to where its path starts.
constexpr double kGatePost = 0.12;
constexpr double kEdge = 0.3;
constexpr double kEaves = 1.1;

Vec InMetres(Point point) { return {ToMetres(point.x), ToMetres(point.z)}; }

Footprint FootprintOf(const Rect& rect) {
  return {InMetres(rect.centre()), InMetres({rect.width(), rect.depth()})};
}

Footprint ApronOf(const Exit& exit, double beside) {
  return {exit.at + exit.inward * (kApron / 2 - kThreshold),
          {exit.width + 2 * beside, kApron},
          exit.inward};
}

// Of a closed course, which it may go round the end of.
Course PartOf(const Course& ring, double from, double to) {
  const Walk walk(ring);
  Course part = {walk.At(from)};
  double along = 0;
  for (size_t i = 0, sides = ring.size() - 1; i < 2 * sides; ++i) {
    along += Length(ring[i % sides + 1] - ring[i % sides]);
    if (along > from && along < to) part.push_back(ring[i % sides + 1]);
  }
  part.push_back(walk.At(to));
  return part;
}

}  // namespace

absl::StatusOr<Enclosure> Enclosure::Read(const v1::LandRequest& request) {
  const v1::Space& own = request.plan(0);
  ASSIGN_OR_RETURN(RoomPlan plan, ReadRoom(own.details().room()));
  for (const Mm side : {plan.width, plan.depth})
    RETURN_IF_ERROR(CheckRange("a side of plan[0]", ToMetres(side), 1, facts::kMaxSiteSide, "m"));
  const Room room(std::move(plan));
  Enclosure it;
  it.size_ = {std::ceil(ToMetres(room.plan().width)), std::ceil(ToMetres(room.plan().depth))};
  it.must_be_dry_ = !room.voids().empty();
  for (const Wall& wall : room.walls()) it.outline_.push_back(InMetres(wall.frame.at));
  it.outline_.push_back(it.outline_.front());
  for (const Opening& door : room.doors()) {
    const Vec inward = Heading(door.body.pose.yaw() * kFullTurn / 360);
    it.doors_.push_back({InMetres(door.body.pose.at) + inward * kThreshold, inward,
                         ToMetres(door.body.size.width)});
  }
  for (const Stairs& stairs : room.plan().stairs) {
    const Footprint landing = FootprintOf(stairs.base < 0 ? HeadOf(stairs) : FootOf(stairs));
    const Footprint& flight = it.stairs_.emplace_back(FootprintOf(stairs.area));
    const Vec off = landing.at - flight.at;
    it.landings_.push_back(
        {landing.at, Squared({off.x / flight.size.x, off.z / flight.size.z}), 1});
  }
  const Vec corner = {own.details().bounds().x(), own.details().bounds().z()};
  const Footprint whole = FootprintOf(room.bounds());
  for (int i = 1; i < request.plan_size(); ++i) {
    const v1::Space::Details& other = request.plan(i).details();
    const double rise = other.elevation() - own.details().elevation();
    for (const v1::Rectangle& box : other.floor()) {
      const Vec size = {box.width(), box.depth()};
      const Footprint floor = {Vec{box.x(), box.z()} - corner + size * 0.5, size};
      RETURN_IF_ERROR(CheckRange("the floor of a neighbour in plan",
                                 Length(floor.at) + Length(size) + std::abs(rise), 0, 4 * kFarthest,
                                 "m"));
      const bool is_beside = request.plan(i).storey() == own.storey();
      it.neighbours_.push_back({floor, rise, is_beside, other.open()});
      it.must_be_dry_ |= !is_beside && rise < 0 && Overlap(floor, whole);
    }
    RETURN_IF_ERROR(CheckCount("the floors in plan", std::ssize(it.neighbours_), kMostFloors));
  }
  return it;
}

void Enclosure::MeetTheFloors(Ground& ground) const {
  constexpr double kLevel = 1;  // Metres around each.
  constexpr double kFarthestEased = 12;
  std::vector<Footprint> level = stairs_;
  for (const Neighbour& other : neighbours_) level.push_back(other.floor);
  for (const auto* exits : {&doors_, &landings_}) {
    for (const Exit& exit : *exits) level.push_back(ApronOf(exit, kBesideExit));
  }
  std::vector<double> gaps(ground.count(), INFINITY);
  for (const Footprint& area : level) {
    ground.All(area, kFarthestEased, [&](int index, double gap) {
      gaps[index] = std::min(gaps[index], gap - kLevel);
      return true;
    });
  }
  double sum = ground.NodeAt(size_ * 0.5).height;
  int count = 1;
  for (int i = 0; i < ground.count(); ++i) {
    if (gaps[i] > 0) continue;
    sum += ground[i].height;
    ++count;
  }
  for (int i = 0; i < ground.count(); ++i) {
    const double height = ground[i].height - sum / count;
    const double run = std::min(2.5 + 2 * std::abs(height), kFarthestEased - kLevel);
    ground[i].height = static_cast<float>(height * Eased(gaps[i] / run));
    if (gaps[i] < 0) ground[i].uses &= ~kGap;
  }
}

void Enclosure::AddNeighbours(Works& works) const {
  constexpr double kRoofed = 1e3;  // As a lot's height: what is low may stand under its eaves.
  constexpr double kUnroofed = 50;
  for (const auto& [floor, rise, is_beside, is_open] : neighbours_) {
    if (is_beside && is_open) {
      works.obstacles.Add({floor.Grown(0.1), floor.Grown(-0.2), kUnroofed});
    } else if (is_beside) {
      works.obstacles.Add({floor.Grown(kEaves), floor.Grown(0.3), kRoofed});
      works.ground.Mark(floor, 0.3, kSeen);
    } else if (rise > 0) {
      works.obstacles.Add({floor.Grown(kEaves), {floor.at, {}}, kRoofed, rise - 1});
    }
  }
  for (const Footprint& flight : stairs_) {
    works.obstacles.Add({flight.Grown(0.2), flight, kUnroofed});
    works.ground.Mark(flight, 0.3, kSolid | kBuilt | kLevelled | kSeen);
  }
}

double Enclosure::ThickestBorder() const {
  constexpr double kThinnest = 0.15;
  constexpr double kPastTheBorder = 1.4;
  const Walk edge(outline_);
  const auto room_at = [&](Vec at, double width) {
    return Length(edge.At(edge.Nearest(at)) - at) - width / 2;
  };
  double room = INFINITY;
  for (const Exit& door : doors_)
    room = std::min(room, room_at(door.at + door.inward * kPastTheBorder, door.width));
  for (const Exit& landing : landings_) room = std::min(room, room_at(landing.at, landing.width));
  return std::max(room, kThinnest);
}

std::vector<Course> Enclosure::Border(double inset) const {
  Course ring;
  for (size_t i = 0, sides = outline_.size() - 1; i < sides; ++i) {
    const Vec before = -SideOf(Unit(outline_[i] - outline_[(i + sides - 1) % sides]));
    const Vec after = -SideOf(Unit(outline_[i + 1] - outline_[i]));
    ring.push_back(outline_[i] +
                   (before + after) * (inset / std::max(1 + Dot(before, after), 0.2)));
  }
  ring.push_back(ring.front());
  const Walk walk(ring);
  std::vector<std::pair<double, double>> gaps;  // Their middles and half widths.
  for (const Exit& door : doors_)
    gaps.emplace_back(walk.Nearest(door.at), door.width / 2 + kGatePost);
  // One that is closed would be given a gate.
  if (gaps.empty()) gaps.emplace_back(1, 0.005);
  std::ranges::sort(gaps);
  gaps.emplace_back(gaps.front().first + walk.length(), gaps.front().second);
  std::vector<Course> lines;
  for (size_t i = 1; i < gaps.size(); ++i) {
    const double from = gaps[i - 1].first + gaps[i - 1].second;
    const double to = gaps[i].first - gaps[i].second;
    if (to > from) lines.push_back(PartOf(ring, from, to));
  }
  return lines;
}

std::vector<Exit> Enclosure::Exits() const {
  std::vector<Exit> exits = doors_;
  exits.insert(exits.end(), landings_.begin(), landings_.end());
  return exits;
}

void Enclosure::OpenExits(Works& works) const {
  Ground& ground = works.ground;
  std::vector<bool> is_inside(ground.count());
  for (const Ground::Near& near : ground.Survey(outline_, kEdge, true)) {
    is_inside[near.node] = near.gap < 0.01;
    if (near.gap > 0.01 - kEdge) ground[near.node].uses |= kSolid;
  }
  for (int i = 0; i < ground.count(); ++i) {
    if (!is_inside[i]) ground[i].uses |= kSolid | kBuilt;
  }
  works.exits = Exits();
  for (const Exit& exit : works.exits) {
    const Footprint apron = ApronOf(exit, kBesideExit);
    ground.All(apron, 0.1, [&](int index, double) {
      ground[index].height = 0;
      ground[index].uses = (ground[index].uses & ~(kWater | kGap)) | kLevelled | kKept | kSeen;
      return true;
    });
    // A gate's leaf, a porch and a bridge need the air over it.
    const Footprint lane = ApronOf(exit, 0);
    works.obstacles.Add({apron, lane, 4});
    ground.All(lane, 0, [&](int index, double) {
      if (!ground[index].Is(kBuilt)) ground[index].uses &= ~kSolid;
      return true;
    });
    Node& start = ground[ground.IndexAt(exit.at)];
    start.uses = (start.uses & ~(kSolid | kBuilt)) | kWay;
  }
}

bool ReachesExits(const Works& works) {
  const Ground& ground = works.ground;
  const std::vector<int> from = WalkFrom(ground.IndexAt(works.entrance), ground);
  return std::ranges::all_of(works.exits,
                             [&](const Exit& exit) { return from[ground.IndexAt(exit.at)] >= 0; });
}

}  // namespace diorama::placer::outdoors
