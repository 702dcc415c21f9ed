#include "services/placer/play/sockets.h"

#include <map>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "common/space/lie.h"

namespace diorama::placer {
namespace {

constexpr Mm kStandBack = 350;  // From a thing's front.
constexpr Mm kReach = 1000;     // From where its user stands to a socket, if any socket allows.
constexpr Mm kFarthestReach = 1300;  // To the thing itself, for the one socket that it must have.

constexpr Mm kSitter = 540;  // The width that each takes.
constexpr Mm kUsualSeat = 450;
constexpr Mm kLowestSeat = 60;
constexpr Mm kShallowestSeat = 180;
constexpr Mm kHighestSeat = 950;
constexpr Mm kSleeper = 650;
constexpr Mm kUsualMattress = 550;
constexpr Mm kHighestShelf = 1800;
constexpr Mm kPutRoom = 120;  // Free around a `put`; half of it will do.
constexpr Mm kPutPitch = 200;
constexpr int kMostAcross = 12;
constexpr size_t kMostLevels = 8;
constexpr size_t kMostPuts = 3;
constexpr size_t kMostStores = 4;

// A level rectangle of a thing, in its frame.
struct Level {
  Rect rect;
  Mm height = 0;
};

// The largest first. A model may have been stretched to the placement's size.
std::vector<Level> LevelsOf(const google::protobuf::RepeatedPtrField<v1::Surface>& surfaces,
                            const PlayThing& thing) {
  const v1::Size& own = thing.model->size();
  const Size& size = thing.body.size;
  const auto scaled = [](double length, double of, Mm to) {
    return of > 0 && std::abs(length) <= of ? ToMm(length / of * ToMetres(to)) : 0;
  };
  std::vector<Level> levels;
  for (const v1::Surface& surface : surfaces) {
    const Point centre{scaled(surface.x(), own.width(), size.width),
                       scaled(surface.z(), own.depth(), size.depth)};
    const Level level{Rect::Around(centre, scaled(surface.width(), own.width(), size.width),
                                   scaled(surface.depth(), own.depth(), size.depth)),
                      scaled(surface.height(), own.height(), size.height)};
    if (level.height > 0 && !level.rect.empty()) levels.push_back(level);
  }
  std::ranges::stable_sort(levels, std::greater(), [](const Level& it) { return it.rect.area(); });
  return levels;
}

// The sockets of one thing.
class SocketFinder {
 public:
  SocketFinder(const PlaySpace& space, const PlayThing& thing, v1::Play& play)
      : space_(space), thing_(thing), body_(thing.body), play_(play) {}

  void Sit() {
    std::vector<Level> seats = LevelsOf(thing_.model->surfaces(), thing_);
    const bool has_rows = body_.size.depth > 3 * kSitter;
    std::erase_if(seats, [&](const Level& it) {
      return it.height < kLowestSeat || (it.height > kHighestSeat && !has_rows) ||
             std::min(it.rect.width(), it.rect.depth()) < kShallowestSeat;
    });
    // A table that is part of it, or a broad arm, is no seat.
    if (!has_rows && !seats.empty()) {
      const Mm height = std::ranges::min(seats, {}, [](const Level& it) {
                          return std::abs(it.height - kUsualSeat);
                        }).height;
      std::erase_if(seats, [&](const Level& it) { return std::abs(it.height - height) > 100; });
    }
    if (seats.empty()) {
      const Rect whole = body_.outline();
      seats.push_back({whole.Grown(-std::min(whole.width() / 8, 150), -whole.depth() / 4),
                       std::min(body_.size.height, kUsualSeat)});
    }
    seats.resize(std::min(seats.size(), kMostLevels));
    std::vector<Spot> spots;
    for (const Level& seat : seats) {
      // One sits near the front edge of a deep seat.
      const Mm z = std::max(seat.rect.centre().z, seat.rect.z1 - kSitter / 2);
      const int count = std::clamp((seat.rect.width() + kSitter / 4) / kSitter, 1, kMostAcross);
      for (int i = 0; i < count; ++i) {
        const Spot spot{{seat.rect.x0 + seat.rect.width() * (2 * i + 1) / (2 * count), z},
                        seat.height};
        const auto is_near = [&](Spot other) {
          return Distance(other.at, spot.at) < kSitter * 2 / 3;
        };
        if (std::ranges::none_of(spots, is_near)) spots.push_back(spot);
      }
    }
    AddReached("sit", spots, body_.pose.yaw());
  }

  void Lie() {
    std::vector<Level> beds = LevelsOf(thing_.model->surfaces(), thing_);
    std::erase_if(beds,
                  [&](const Level& it) { return 5 * it.rect.area() < body_.size.footprint(); });
    if (beds.empty()) beds.push_back({{}, std::min(body_.size.height, kUsualMattress)});
    const bool is_sideways = body_.size.width > body_.size.depth * 5 / 4;
    const Mm across = is_sideways ? body_.size.depth : body_.size.width;
    std::vector<Spot> spots;
    for (const Level& bed : beds) {
      const auto is_same = [&](Spot other) { return std::abs(other.y - bed.height) < kUsualSeat; };
      if (std::ranges::any_of(spots, is_same)) continue;
      if (across < 2 * kSleeper) {
        spots.push_back({{}, bed.height});
        continue;
      }
      for (const Mm aside : {-across / 4, across / 4}) {
        spots.push_back({is_sideways ? Point{0, aside} : Point{aside, 0}, bed.height});
      }
    }
    AddReached("lie", spots, std::fmod(body_.pose.yaw() + (is_sideways ? 90 : 0), 360));
  }

  void Store() {
    std::vector<Spot> spots;
    if (LieOf(*thing_.placed).is_upright()) {
      for (const Level& inside : LevelsOf(thing_.model->mechanism().insides(), thing_)) {
        if (spots.size() < kMostStores) spots.push_back({inside.rect.centre(), inside.height});
      }
    }
    if (spots.empty()) spots.push_back({{}, body_.size.height / 4});
    AddReached("store", spots, FacingIt());
  }

  void Put() {
    std::vector<Spot> spots;
    for (const Level& level : LevelsOf(thing_.model->surfaces(), thing_)) {
      if (spots.size() == kMostPuts) break;
      if (level.height > kHighestShelf) continue;
      if (const std::optional<Point> at = FreePointOn(level)) spots.push_back({*at, level.height});
    }
    AddReached("put", spots, FacingIt());
  }

  void Use() {
    const std::optional<Spot> stand = StandBy();
    if (!stand) return;
    const Point own = body_.pose.ToLocal(stand->at);
    const Point nearest = body_.outline().Grown(-kStepHeight).Clamp(own);
    Add("use", *stand, YawToward(stand->at, body_.pose.ToRoom(nearest)), *stand);
  }

 private:
  std::optional<double> FacingIt() const {
    if (!thing_.placed->has_front()) return std::nullopt;
    return std::fmod(body_.pose.yaw() + 180, 360);
  }

  // Before its front if there is room, or else as near to that as can be.
  std::optional<Spot> StandBy() const {
    const Mm radius = std::max(body_.size.width, body_.size.depth) / 2;
    const Point front = body_.pose.ToRoom(Point{0, body_.size.depth / 2 + kStandBack});
    for (const Point wanted : {thing_.placed->has_front() ? front : body_.pose.at, body_.pose.at}) {
      const std::optional<Spot> stand =
          space_.StandNear({wanted, body_.pose.y}, radius * 3 / 2 + kFarthestReach);
      if (stand && SquaredGap(body_, stand->at) <= Squared(kFarthestReach)) return stand;
    }
    return std::nullopt;
  }

  // The one with most room around it, and of those the nearest to the middle of the front edge.
  std::optional<Point> FreePointOn(const Level& level) const {
    const Rect rect = level.rect.Grown(-std::min(kPutRoom, level.rect.width() / 2),
                                       -std::min(kPutRoom, level.rect.depth() / 2));
    std::vector<Rect> taken;
    for (const PlayThing* guest : thing_.load) {
      if (std::abs(guest->body.pose.y - body_.pose.y - level.height) > kStepHeight) continue;
      taken.push_back(SeenFrom(body_.pose, guest->body));
    }
    const int columns = std::clamp(rect.width() / kPutPitch, 1, kMostAcross / 2) * 2;
    const int rows = std::clamp(rect.depth() / kPutPitch, 1, kMostAcross / 2);
    std::optional<Point> best;
    std::pair<int64_t, Mm> best_merit = {Squared(kPutRoom / 2), 0};
    for (int i = 0; i < (columns + 1) * (rows + 1); ++i) {
      const Point at = rect.corner() + Point{rect.width() * (i % (columns + 1)) / columns,
                                             rect.depth() * (i / (columns + 1)) / rows};
      std::pair merit = {Squared(kPutRoom), 4 * at.z - std::abs(at.x - rect.centre().x)};
      for (const Rect& guest : taken) merit.first = std::min(merit.first, SquaredGap(guest, at));
      if (merit <= best_merit) continue;
      best_merit = merit;
      best = at;
    }
    return best;
  }

  // Those of `spots`, in the thing's frame, that are within reach, or failing that the first. With
  // no `yaw`, each faces away from where its user stands.
  void AddReached(const char* category, const std::vector<Spot>& spots, std::optional<double> yaw) {
    const auto add = [&](Spot own, Spot stand) {
      const Spot spot{body_.pose.ToRoom(own.at), body_.pose.y + own.y};
      Add(category, spot, yaw ? *yaw : YawToward(stand.at, spot.at), stand);
    };
    for (const Spot own : spots) {
      const Point at = body_.pose.ToRoom(own.at);
      const Point front = body_.pose.ToRoom(Point{own.at.x, body_.size.depth / 2 + kStandBack});
      std::optional<Spot> stand;
      if (thing_.placed->has_front()) stand = space_.StandNear({front, body_.pose.y}, kStandBack);
      if (!stand || Distance(stand->at, at) > kReach) {
        stand = space_.StandNear({at, body_.pose.y}, kReach);
      }
      if (stand) add(own, *stand);
    }
    if (spots.empty() || counts_[category] > 0) return;
    const std::optional<Spot> stand = StandBy();
    if (!stand) return;
    const Point own = body_.pose.ToLocal(stand->at);
    add(std::ranges::min(spots, {}, [&](Spot spot) { return Distance(spot.at, own); }), *stand);
  }

  void Add(const char* category, Spot spot, double yaw, Spot stand) {
    v1::Socket& socket = *play_.add_sockets();
    socket.set_id(absl::StrCat(thing_.placed->id(), ":", category, "_", ++counts_[category]));
    socket.set_of(thing_.placed->id());
    socket.set_category(category);
    WriteSpot(spot, *socket.mutable_pose()->mutable_position());
    socket.mutable_pose()->set_yaw(std::round(yaw * 100) / 100);
    WriteSpot(stand, *socket.mutable_stand());
    socket.set_space(thing_.placed->space());
  }

  const PlaySpace& space_;
  const PlayThing& thing_;
  const Body& body_;
  v1::Play& play_;
  std::map<std::string_view, int> counts_;
};

}  // namespace

double YawToward(Point from, Point to) {
  const double degrees = std::atan2(to.x - from.x, to.z - from.z) * 180 / std::numbers::pi;
  return static_cast<double>((std::lround(degrees) + 360) % 360);
}

void WriteSpot(Spot spot, v1::Position& position) {
  WritePoint(spot.at, position);
  position.set_y(ToMetres(spot.y));
}

void AddSockets(const PlaySpace& space, v1::Play& play) {
  for (const PlayThing& thing : space.things()) {
    SocketFinder finder(space, thing, play);
    if (LieOf(*thing.placed).is_upright()) {
      if (thing.Is("seat")) finder.Sit();
      if (thing.Is("bed")) finder.Lie();
      if (thing.Is("surface")) finder.Put();
    }
    if (thing.Is("container")) finder.Store();
    if (thing.Is("container") || thing.Is("usable")) finder.Use();
  }
}

}  // namespace diorama::placer
