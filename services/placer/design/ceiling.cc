#include <cmath>

#include "services/placer/design/dressing.h"

namespace diorama::placer {
namespace {

constexpr int kRandomSpots = 40;
constexpr Mm kNudge = 700;  // How far it may be moved from its spot before it goes anywhere.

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

}  // namespace

void HangFromCeiling(Interior& interior, int piece, Random& random) {
  const Problem& problem = interior.problem();
  const Piece& self = interior.piece(piece);
  const auto host_of = [&](int hung) {
    const Link* over = problem.FindOver(hung);
    return over != nullptr && interior.draft()[over->Other(hung)] ? over->Other(hung) : kNone;
  };
  const int host = host_of(piece);
  const Rect area = host != kNone ? interior.draft()[host].body.box.rect : interior.room().bounds();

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
  const Point home = EvenSpot(area, piece - first, last - first + 1);
  const int turn = (area.width() >= area.depth()) == (self.size.width >= self.size.depth) ? 0 : 1;

  const Mm y = interior.room().height() - self.size.height;
  const Rect centres = interior.room().bounds().Grown(-ExtentToward(self.size, turn + 1),
                                                      -ExtentToward(self.size, turn));
  for (const bool may_break : {false, true}) {
    for (int i = 0; i < kRandomSpots && y >= 0; ++i) {
      const Mm reach =
          i < kRandomSpots / 2 ? kNudge * 2 * i / kRandomSpots : interior.room().diagonal() / 2;
      const Point at =
          centres.Clamp(home + Point{random.Between(-reach, reach), random.Between(-reach, reach)});
      const Move move{piece, Body({at, y, turn}, self.size), kCeiling};
      if ((may_break || interior.draft().Broken(piece, move.body) == 0) &&
          interior.TryPut(move, host != kNone ? Ease::kTouching : Ease::kTight)) {
        return;
      }
    }
    if (self.owner != kNone) return;
  }
}

}  // namespace diorama::placer
