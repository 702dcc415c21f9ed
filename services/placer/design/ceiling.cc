#include <cmath>

#include "services/placer/design/dressing.h"

namespace diorama::placer {
namespace {

constexpr int kRandomSpots = 40;
constexpr Mm kScreenStandoff = 150;
constexpr Mm kFarthestScreen = 3800;
constexpr Mm kNudge = 700;  // How far it may be moved from its spot before it goes anywhere.
constexpr Mm kSampleStep = 400;
constexpr int kMostSamples = 300;
constexpr int kMostShares = 40;

// The spot of one of `count` things that are spread evenly over `area`.
Point EvenSpot(const Rect& area, int ordinal, int count) {
  const double ratio = static_cast<double>(area.width()) / std::max(area.depth(), 1);
  const int rows = std::clamp(static_cast<int>(std::lround(std::sqrt(count / ratio))), 1, count);
  const int row = ordinal * rows / count;
  const int first = (row * count + rows - 1) / rows;
  const int columns = ((row + 1) * count + rows - 1) / rows - first;
  return {area.x0 + area.width() * (2 * (ordinal - first) + 1) / (2 * columns),
          area.z0 + area.depth() * (2 * row + 1) / (2 * rows)};
}

// Whether it may hang there and be walked under.
bool IsOverhead(const Interior& interior, const Size& size, Point at) {
  const BuiltRoom& room = interior.room();
  const Rect rect = Body({at}, size).box.rect;
  const Mm low = room.TopOver(rect) - size.height;
  const Mm least =
      room.plan().ceiling.shape == Ceiling::Shape::kFlat ? std::min(kHeadroom, low) : kHeadroom;
  const auto is_built = [](const Claim& claim) { return claim.owner < 0; };
  return room.Contains(rect) && low >= room.LevelAt(at, kHighestCeiling) + least &&
         !interior.draft().occupancy().Any({rect, low, room.height()}, kSolid, is_built);
}

// As EvenSpot, over only the parts of a room where it is overhead: they are halved again and again
// across their longer side, and it gets the middle of its share.
std::optional<Point> SpotInShare(const Interior& interior, const Size& size, int ordinal,
                                 int count) {
  const Rect bounds = interior.room().bounds();
  const Mm step = std::max(kSampleStep, static_cast<Mm>(std::sqrt(bounds.area() / kMostSamples)));
  std::vector<Point> samples;
  for (Mm z = bounds.z1 / 2 % step; z < bounds.z1; z += step) {
    for (Mm x = bounds.x1 / 2 % step; x < bounds.x1; x += step) {
      if (IsOverhead(interior, size, {x, z})) samples.push_back({x, z});
    }
  }
  std::span<Point> share = samples;
  while (count > 1 && !share.empty()) {
    const auto [west, east] = std::ranges::minmax(share, {}, &Point::x);
    const auto [north, south] = std::ranges::minmax(share, {}, &Point::z);
    const bool is_wide = east.x - west.x > south.z - north.z;
    std::ranges::sort(share, {}, [&](Point p) { return is_wide ? p : Point{p.z, p.x}; });
    const int half = count / 2;
    const size_t cut = share.size() * half / count;
    share = ordinal < half ? share.first(cut) : share.subspan(cut);
    count = ordinal < half ? half : count - half;
    if (ordinal >= half) ordinal -= half;
  }
  if (share.empty()) return std::nullopt;
  Point sum;
  for (const Point sample : share) sum = sum + sample;
  const Point middle{sum.x / static_cast<Mm>(share.size()), sum.z / static_cast<Mm>(share.size())};
  if (IsOverhead(interior, size, middle)) return middle;
  return std::ranges::min(share, {}, [&](Point p) { return Distance(p, middle); });
}

// Where one of `count` that hang over nothing belongs.
Point HomeInRoom(const Interior& interior, const Size& size, int ordinal, int count) {
  const BuiltRoom& room = interior.room();
  const Point even = EvenSpot(room.bounds(), ordinal, count);
  for (int i = 0; i < count && !(room.is_plain() && room.voids().empty()); ++i) {
    if (!IsOverhead(interior, size, EvenSpot(room.bounds(), i, count))) {
      return count > kMostShares ? even
                                 : SpotInShare(interior, size, ordinal, count).value_or(even);
    }
  }
  return even;
}

// The part of the ceiling where a piece is asked to be; by default all of it.
Rect AreaFor(const Interior& interior, int piece, Random& random) {
  const Room& room = interior.room();
  const Link* link = interior.problem().FindLink(piece, [&](const Link& it) {
    return it.Directs() && it.label != Label::kFarFrom &&
           (it.label != Label::kAcrossFrom || it.object >= 0);
  });
  if (link == nullptr)
    return interior.region() != nullptr ? interior.region()->rect : room.bounds();
  const int other = link->Other(piece);
  if (other >= 0) {
    if (!interior.draft()[other]) return room.bounds();
    const Body& body = interior.draft()[other].body;
    if (IsBeside(link->label) && link->label != Label::kInFrontOf) return body.box.rect;
    // A screen hangs by the wall that its viewer faces.
    const Mm far = body.pose.ToLocal(room.bounds()).z1 - kScreenStandoff;
    return body.pose.ToRoom(Rect::Around({0, std::min(far, kFarthestScreen)}, body.size.width, 2));
  }
  const std::vector<Opening>& openings = other == kDoor ? room.doors() : room.windows();
  if (other <= kDoor && !openings.empty()) return openings.front().body.Ahead(kNudge);
  const Wall& wall = room.walls()[random.Below(static_cast<int>(room.walls().size()))];
  const Point at =
      link->label == Label::kInMiddleOf ? MiddleOf(room) : wall.frame.ToRoom(Point{kNudge, kNudge});
  return Rect::Around(at, 2 * kNudge, kNudge);
}

}  // namespace

void HangFromCeiling(Interior& interior, int piece, Random& random) {
  const Problem& problem = interior.problem();
  const Piece& self = interior.piece(piece);
  const auto host_of = [&](int hung) {
    const Link* over = problem.FindOver(hung);
    return over != nullptr && interior.draft()[over->Other(hung)] ? over->Other(hung) : kNone;
  };
  const int host = host_of(piece);
  const Rect area =
      host != kNone ? interior.draft()[host].body.box.rect : AreaFor(interior, piece, random);

  // Like pieces are numbered together.
  const auto is_like = [&](int other) {
    return other >= 0 && other < std::ssize(problem.pieces) &&
           interior.piece(other).support == kCeiling &&
           interior.piece(other).category == self.category && host_of(other) == host;
  };
  int first = piece;
  int last = piece;
  while (is_like(first - 1)) --first;
  while (is_like(last + 1)) ++last;
  const Point home = area != interior.room().bounds()
                         ? EvenSpot(area, piece - first, last - first + 1)
                         : HomeInRoom(interior, self.size, piece - first, last - first + 1);
  int turn = (area.width() >= area.depth()) == (self.size.width >= self.size.depth) ? 0 : 1;
  const Link* view = problem.FindLink(piece, [&](const Link& link) {
    return link.asked && link.object >= 0 && interior.draft()[link.Other(piece)] &&
           (link.label == Label::kFaces || link.label == Label::kAcrossFrom);
  });
  if (view != nullptr) turn = (interior.draft()[view->Other(piece)].body.pose.turn + 2) % 4;

  const Mm y = interior.room().height() - self.size.height;
  const Rect centres = interior.room().bounds().Grown(-ExtentToward(self.size, turn + 1),
                                                      -ExtentToward(self.size, turn));
  for (const bool may_break : {false, true}) {
    for (int i = 0; i < kRandomSpots && y >= 0; ++i) {
      const Mm reach =
          i < kRandomSpots / 2 ? kNudge * 2 * i / kRandomSpots : interior.room().diagonal() / 2;
      const Point at =
          centres.Clamp(home + Point{random.Between(-reach, reach), random.Between(-reach, reach)});
      const Move move{piece,
                      interior.draft().Levelled(piece, Body({at, y, turn}, self.size), kCeiling),
                      kCeiling};
      if ((may_break || interior.draft().Broken(piece, move.body) == 0) &&
          interior.TryPut(move, host != kNone ? Ease::kTouching : Ease::kTight)) {
        return;
      }
    }
    if (self.owner != kNone) return;
  }
}

}  // namespace diorama::placer
